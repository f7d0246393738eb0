// A launch function that has no stand-in gives an unchecked launch.
#include <cuda.h>

__global__ void k() {}
__global__ void other() {}

void run() {
    cudaFunction_t function;
    cudaGetFuncBySymbol(&function, (const void *)k);
    cuLaunchGrid(function, 1, 70000);
    // = ? unchecked=unread(cuLaunchGrid)
    // = k unchecked=kernel-escaped(cuLaunchGrid)
    other<<<1, 32>>>();
    // = other block=32
}
