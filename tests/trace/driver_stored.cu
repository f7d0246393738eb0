// A handle that one function keeps for another is not followed, so its kernel is not proved.
#include <cuda.h>

__global__ void k() {}
static CUfunction stored;

void prepare() {
    cudaGetFuncBySymbol(&stored, (const void *)k);
    // = k unchecked=kernel-escaped
}

void run() {
    cuLaunchKernel(stored, 1, 1, 1, 2048, 1, 1, 0, 0, 0, 0);
    // = ? block=2048
}
