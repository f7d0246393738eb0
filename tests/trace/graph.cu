// A graph's kernel node is a launch, and so is each update of it.
__global__ void k() {}
template <int N> __global__ void sized() {}

void kernel_nodes(cudaGraph_t graph, cudaGraphExec_t executable, int n) {
    cudaGraphNode_t node;
    cudaKernelNodeParams parameters = {};
    parameters.func = (void *)k;
    parameters.gridDim = dim3(n);
    parameters.blockDim = dim3(2048);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    // = k block=2048 grid=n
    parameters.blockDim.x = 64;
    parameters.sharedMemBytes = 128;
    cudaGraphKernelNodeSetParams(node, &parameters);
    // = k block=64 grid=n smem=128
    parameters.func = (void *)sized<1>;
    cudaGraphExecKernelNodeSetParams(executable, node, &parameters);
    // = sized<1> block=64 grid=n smem=128

    // This one bears on no limit.
    cudaLaunchAttributeValue priority;
    priority.priority = 1;
    cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributePriority, &priority);
}

#if CUDART_VERSION >= 13000
#define ADD_NODE(node, graph, parameters) cudaGraphAddNode(node, graph, nullptr, nullptr, 0, parameters)
#else
#define ADD_NODE(node, graph, parameters) cudaGraphAddNode(node, graph, nullptr, 0, parameters)
#endif

void any_nodes(cudaGraph_t graph, cudaGraphExec_t executable) {
    cudaGraphNode_t node;
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeKernel};
    parameters.kernel.func = (void *)k;
    parameters.kernel.gridDim = dim3(3);
    parameters.kernel.blockDim = dim3(96);
    parameters.kernel.sharedMemBytes = 0;
    ADD_NODE(&node, graph, &parameters);
    // = k block=96 grid=3
    parameters.kernel.gridDim.y = 70000;
    cudaGraphNodeSetParams(node, &parameters);
    // = k block=96 grid=dim3(3, 70000)
    parameters.kernel.func = (void *)sized<2>;
    cudaGraphExecNodeSetParams(executable, node, &parameters);
    // = sized<2> block=96 grid=dim3(3, 70000)
}

void host_node(cudaGraph_t graph, void (*callback)(void *)) {
    int threads = 32;
    cudaGraphNode_t node;
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeHost};
    parameters.host.fn = callback;
    parameters.host.userData = &threads;
    ADD_NODE(&node, graph, &parameters);
    k<<<1, threads>>>();
    // = k block=?
}
