// An update keeps the cluster or cooperation of the launch that its node was captured from.
__global__ void k() {}
__global__ void other() {}

void capture(cudaStream_t stream) {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaLaunchCooperativeKernel((void *)k, 2, 32, 0, 0, stream);
    // = k block=32 grid=2 cooperative
    other<<<1, 32>>>();
    // = other block=32
}

void update(cudaGraphExec_t executable, cudaGraphNode_t node) {
    cudaKernelNodeParams parameters = {};
    parameters.func = (void *)k;
    parameters.gridDim = 60000;
    parameters.blockDim = 32;
    cudaGraphExecKernelNodeSetParams(executable, node, &parameters);
    // = k block=32 grid=60000
    // = k unchecked=unread
}
