// What is set on a kernel that is not known may be any kernel's.
__global__ void k() {}

void prepare(const void *kernel) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 100);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, 2);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
}

void run() {
    k<<<4, 32, 60000>>>();
    // = k block=32 grid=4 smem=60000 cluster=? opt-in=100 non-portable
}
