// An update that takes its kernel from a node may be of any kernel that a stream captured.
__global__ void k() {}

void capture(cudaStream_t stream) {
    k<<<1, 32, 0, stream>>>();
    // = k block=32
}

void update(cudaGraphExec_t executable, cudaGraphNode_t node) {
    cudaKernelNodeParams parameters;
    cudaGraphKernelNodeGetParams(node, &parameters);
    parameters.gridDim = 1;
    parameters.blockDim = 2048;
    parameters.sharedMemBytes = 0;
    cudaGraphExecKernelNodeSetParams(executable, node, &parameters);
    // = ? block=2048
    // = k unchecked=unknown-kernel
}
