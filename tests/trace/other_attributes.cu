// An attribute is known, is harmless, or leaves the launch unchecked.
template <int> __global__ void k() {}

template <int Id> static void launch_with() {
    cudaLaunchAttribute only = {};
    only.id = (decltype(only.id))Id;
    cudaLaunchConfig_t config = {};
    config.gridDim = 1;
    config.blockDim = 32;
    config.attrs = &only;
    config.numAttrs = 1;
    cudaLaunchKernelEx(&config, k<Id>);
    // = k<6> block=32
    // = k<16> block=32
    // = k<11> block=32 cluster=?
    // = k<19> block=32 cluster=?
}

void run() {
    launch_with<6>();
    launch_with<16>();
    launch_with<11>();
    launch_with<19>();
    cudaFuncSetAttribute(k<0>, cudaFuncAttributePreferredSharedMemoryCarveout, 50);
    k<0><<<1, 32>>>();
    // = k<0> block=32
    cudaFuncSetAttribute(k<1>, (cudaFuncAttribute)16, 1);
    k<1><<<1, 32>>>();
    // = k<1> block=32 cluster=?
}
