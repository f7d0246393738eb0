// Launches one kernel, chosen and sized by macros, and prints what CUDA answered.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../data/heavy.cu"

#ifndef ROWS
#define ROWS 1
#endif

__global__ void tiled(float *p, int n) {
    extern __shared__ float tile[];
    if (n)
        p[0] = tile[n];
}

__global__ void __launch_bounds__(BOUNDS) bounded(float *p, int n) {
    if (n)
        p[0] = 1;
}

// The macros may use `n`, which the guard cannot know.
void launch(int n) {
#ifdef OPT_IN
    cudaFuncSetAttribute(KERNEL, cudaFuncAttributeMaxDynamicSharedMemorySize, OPT_IN);
#endif
    KERNEL<<<dim3(1, ROWS), BLOCK, SMEM>>>(nullptr, 0);
}

int main(int count, char **arguments) {
    launch(count > 1 ? atoi(arguments[1]) : 256);
    const cudaError_t started = cudaGetLastError();
    const cudaError_t result = started ? started : cudaDeviceSynchronize();
    printf("\"%s\" (%s)\n", cudaGetErrorString(result), cudaGetErrorName(result));
    return result != cudaSuccess;
}
