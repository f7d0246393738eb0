// Launches and opt-ins through the runtime's functions. forms.cu explains the `// =` comments.
#include <cuda.h>

__global__ void by_call(int) {}
__global__ void together(int) {}
__global__ void clustered(int) {}
__global__ void roomy(int) {}
__global__ void roomy_enough(int) {}

void launch_all(int n) {
    void *arguments[] = {&n};
    cudaLaunchKernel((const void *)by_call, 2, 64, arguments, 16, 0);
    // = by_call 64x1x1 2x1x1 16
    ::cudaLaunchKernel((void *)by_call, dim3(2, 2), dim3(8, 8), arguments);
    // = by_call 8x8x1 2x2x1 0
    cudaLaunchCooperativeKernel((void *)together, 4, 128, arguments);
    // = together 128x1x1 4x1x1 0 cooperative

    cudaLaunchConfig_t config = {};
    config.gridDim = 32;
    config.blockDim = dim3(32, 4);
    config.dynamicSmemBytes = 256;
    cudaLaunchKernelEx(&config, by_call, n);
    // = by_call 32x4x1 32x1x1 256

    cudaLaunchAttribute own[2];
    own[0].id = cudaLaunchAttributeCooperative;
    own[0].val.cooperative = 1;
    own[1].id = cudaLaunchAttributeClusterDimension;
    own[1].val.clusterDim.x = 16;
    own[1].val.clusterDim.y = 1;
    own[1].val.clusterDim.z = 1;
    config.attrs = own;
    config.numAttrs = 1;
    cudaLaunchKernelExC(&config, (const void *)together, arguments);
    // = together 32x4x1 32x1x1 256 cooperative
    config.attrs = own + 1;
    cudaFuncSetAttribute(clustered, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    cudaLaunchKernelEx(&config, clustered, n);
    // = clustered 32x4x1 32x1x1 256 cluster=16x1x1 non-portable
    own[1].val.clusterDim.x = n;
    cudaLaunchKernelEx(&config, by_call, n);
    // = by_call 32x4x1 32x1x1 256 cluster=?

    cudaFuncSetAttribute(by_call, cudaFuncAttributePreferredSharedMemoryCarveout, 50);
    cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    cudaFuncSetAttribute((const void *)roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
    roomy<<<1, 32, 50000>>>(n);
    // = roomy 32x1x1 1x1x1 50000 opt-in=50000
    cudaFuncSetAttribute(roomy_enough, cudaFuncAttributeMaxDynamicSharedMemorySize, n);
    roomy_enough<<<1, 32, 55000>>>(n);
    // = roomy_enough 32x1x1 1x1x1 55000 opt-in=?
}

__global__ void by_handle() {}
__global__ void in_graph() {}

void driver_and_graphs(cudaGraph_t graph, cudaGraphExec_t executable, CUmodule module) {
    cudaFunction_t function;
    cudaGetFuncBySymbol(&function, (const void *)by_handle);
    cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 70000);
    cuLaunchKernel(function, 2, 3, 1, 32, 1, 1, 65536, 0, 0, 0);
    // = by_handle 32x1x1 2x3x1 65536 opt-in=70000
    cuModuleGetFunction(&function, module, "other");
    cuLaunchKernel(function, 1, 1, 1, 2048, 1, 1, 0, 0, 0, 0);

    cudaGraphNode_t node;
    cudaKernelNodeParams parameters = {(void *)in_graph, 4, 64};
    cudaGraphAddKernelNode(&node, graph, 0, 0, &parameters);
    // = in_graph 64x1x1 4x1x1 0
    cudaGraphNodeParams any = {cudaGraphNodeTypeKernel};
    any.kernel.func = (void *)in_graph;
    any.kernel.gridDim = 5;
    any.kernel.blockDim = 96;
    any.kernel.sharedMemBytes = 0;
    cudaGraphExecNodeSetParams(executable, node, &any);
    // = in_graph 96x1x1 5x1x1 0
}
