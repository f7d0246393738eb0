// Launches and opt-ins through the runtime's functions.
__global__ void by_call(int) {}
__global__ void together(int) {}
__global__ void clustered(int) {}
__global__ void roomy(int) {}
__global__ void roomy_enough(int) {}

void launch_all(int n) {
    void *arguments[] = {&n};
    cudaLaunchKernel((const void *)by_call, 2, 64, arguments, 16, 0);
    // = by_call block=64 grid=2 smem=16
    ::cudaLaunchKernel((void *)by_call, dim3(2, 2), dim3(8, 8), arguments);
    // = by_call block=dim3(8, 8) grid=dim3(2, 2)
    cudaLaunchCooperativeKernel((void *)together, 4, 128, arguments);
    // = together block=128 grid=4 cooperative

    cudaLaunchConfig_t config = {};
    config.gridDim = 32;
    config.blockDim = dim3(32, 4);
    config.dynamicSmemBytes = 256;
    cudaLaunchKernelEx(&config, by_call, n);
    // = by_call block=dim3(32, 4) grid=32 smem=256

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
    // = together block=dim3(32, 4) grid=32 smem=256 cooperative
    config.attrs = own + 1;
    cudaFuncSetAttribute(clustered, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    cudaLaunchKernelEx(&config, clustered, n);
    // = clustered block=dim3(32, 4) grid=32 smem=256 cluster=16 non-portable
    own[1].val.clusterDim.x = n;
    cudaLaunchKernelEx(&config, by_call, n);
    // = by_call block=dim3(32, 4) grid=32 smem=256 cluster=n

    cudaFuncSetAttribute(by_call, cudaFuncAttributePreferredSharedMemoryCarveout, 50);
    cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    cudaFuncSetAttribute((const void *)roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
    roomy<<<1, 32, 55000>>>(n);
    // = roomy block=32 smem=55000 opt-in=device.sharedMemPerBlockOptin - kernel.sharedSizeBytes < 50000 ? 60000 : 50000
    cudaFuncSetAttribute(roomy_enough, cudaFuncAttributeMaxDynamicSharedMemorySize, n);
    roomy_enough<<<1, 32, 55000>>>(n);
    // = roomy_enough block=32 smem=55000 opt-in=n
}
