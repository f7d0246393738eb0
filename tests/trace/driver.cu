// The driver launches a kernel of this file by its handle. One from a module is none of ours.
#include <cuda.h>

__global__ void k() {}
__global__ void roomy() {}
__global__ void plain() {}

void by_function(int n) {
    cudaFunction_t function;
    cudaGetFuncBySymbol(&function, (const void *)k);
    cuLaunchKernel(function, n, 70000, 1, 32, 2, 1, 16, 0, nullptr, 0);
    // = k block=dim3(32, 2) grid=dim3(n, 70000) smem=16
    cuLaunchCooperativeKernel(function, 4, 1, 1, 64, 1, 1, 0, {}, 0);
    // = k block=64 grid=4 cooperative

    CUlaunchAttribute cluster;
    cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
    cluster.value.clusterDim.x = 2;
    cluster.value.clusterDim.y = cluster.value.clusterDim.z = 1;
    const CUlaunchConfig config = {8, 1, 1, 128, 1, 1, 0, 0, &cluster, 1};
    cuLaunchKernelEx(&config, function, 0, 0);
    // = k block=128 grid=8 cluster=2
}

void by_kernel() {
    cudaKernel_t kernel;
    CUfunction function;
    cudaGetKernel(&kernel, (const void *)roomy);
    cuKernelGetFunction(&function, kernel);
    cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 70000, kernel, 0);
    cuLaunchKernel(function, 1, 1, 1, 32, 1, 1, 65536, 0, 0, 0);
    // = roomy block=32 smem=65536 opt-in=70000
    cudaLaunchKernel((const void *)kernel, 1, 96, 0, 0, 0);
    // = roomy block=96 opt-in=70000
}

void of_module(CUmodule module) {
    CUfunction function;
    cuModuleGetFunction(&function, module, "plain");
    cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 70000);
    cuLaunchKernel(function, 1, 1, 1, 2048, 1, 1, 0, 0, 0, 0);
    plain<<<1, 32, 65536>>>();
    // = plain block=32 smem=65536
}

void in_graph(CUgraph graph, CUgraphExec executable) {
    cudaKernel_t kernel;
    CUgraphNode node;
    CUDA_KERNEL_NODE_PARAMS parameters = {0, 2, 1, 1, 256, 1, 1};
    cudaGetFuncBySymbol(&parameters.func, (const void *)k);
    cuGraphAddKernelNode(&node, graph, 0, 0, &parameters);
    // = k block=256 grid=2
    cudaGetKernel(&kernel, (const void *)plain);
    parameters.func = 0;
    parameters.kern = kernel;
    cuGraphExecKernelNodeSetParams(executable, node, &parameters);
    // = plain block=256 grid=2
}
