// Figures that depend on the target or on the toolkit. forms.cu explains the `// =` comments.
__global__ void k() {}
template <int N> __global__ void sized() {}

void queries() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    const cudaDeviceProp copy = device;
    k<<<copy.major, copy.maxThreadsDim[2], device.sharedMemPerBlock>>>();
    // = k 64x1x1 9x1x1 49152
    if (device.major < 8)
        sized<6><<<1, 2048>>>();
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, k);
    int blocks;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, attributes.maxThreadsPerBlock, 0);
    k<<<blocks, attributes.maxThreadsPerBlock>>>();
    // = k 1024x1x1 2x1x1 0
    sized<7><<<1, attributes.maxThreadsPerBlock>>>();
    // = sized<7> ? 1x1x1 0
}

void falls_back(int turns) {
    for (int i = 0; i < 3 && i < turns; i++)
        if (cudaFuncSetAttribute(sized<8>, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000) == cudaSuccess)
            sized<8><<<1, 32, 300000>>>();
        else
            sized<9><<<1, 32>>>();
    // = sized<9> 32x1x1 1x1x1 0
}

// A cluster that is set on the function counts for its launches.
__global__ void __cluster_dims__() pair() {}
__global__ void __cluster_dims__() some() {}
template <class K> void require(K kernel, int width) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, width);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterHeight, 1);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterDepth, 1);
}
void clusters(int width) {
    require(pair, 2);
    pair<<<4, 128>>>();
    // = pair 128x1x1 4x1x1 0 cluster=2x1x1
    require(some, 2);
    require(some, width);
    some<<<4, 128>>>();
    // = some 128x1x1 4x1x1 0 cluster=?
}

// An amount that the GPU refuses is not the only one.
__global__ void several() {}
void prepare(bool is_large) {
    if (is_large)
        cudaFuncSetAttribute(several, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000);
    else
        cudaFuncSetAttribute(several, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    several<<<1, 32, 60000>>>();
    // = several 32x1x1 1x1x1 60000 opt-in=60000
}

// A launch's own attributes can opt in, where the toolkit has them.
__global__ void modes() {}
void run(cudaLaunchAttribute *unknown) {
    cudaLaunchAttribute own[2] = {};
#if CUDART_VERSION >= 13020
    own[0].id = cudaLaunchAttributeSharedMemoryMode;
    own[0].val.sharedMemoryMode = cudaSharedMemoryModeAllowNonPortable;
    own[1].id = cudaLaunchAttributePortableClusterSizeMode;
    own[1].val.portableClusterSizeMode = cudaLaunchPortableClusterModeAllowNonPortable;
#else
    cudaFuncSetAttribute(modes, cudaFuncAttributeMaxDynamicSharedMemorySize, rand());
    cudaFuncSetAttribute(modes, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
#endif
    cudaLaunchConfig_t config = {1, 32, 60000, 0, own, 2};
    cudaLaunchKernelEx(&config, modes);
    // = modes 32x1x1 1x1x1 60000 non-portable opt-in=?
    config.attrs = unknown;
    cudaLaunchKernelEx(&config, modes);
    // = modes 32x1x1 1x1x1 60000 cluster=? non-portable opt-in=?
}

void ruled_out(int n) {
    const int tile = n > 5 ? 1 : 2;
    if (tile > 2)
        sized<10><<<1, 32>>>();
}
