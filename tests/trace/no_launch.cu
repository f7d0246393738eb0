// A file that launches nothing is still traced if it names a kernel.
__global__ void handed_out() {}
__global__ void inspected() {}
void enqueue(const void *kernel);

void run() {
    cudaFuncSetCacheConfig(inspected, cudaFuncCachePreferShared);
    enqueue((const void *)handed_out);
    // = handed_out unchecked=kernel-escaped(enqueue)
}
