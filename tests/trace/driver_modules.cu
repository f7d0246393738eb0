// A file that asks for no handle of its own kernels cannot launch them through the driver, however far its
// handles have come.
#include <cuda.h>

__global__ void k() {}
static CUfunction loaded;

void load(CUmodule module) {
    cuModuleGetFunction(&loaded, module, "other");
}

void run(CUfunction given) {
    cuFuncSetAttribute(loaded, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 70000);
    cuLaunchKernel(loaded, 1, 1, 1, 2048, 1, 1, 0, {}, 0, 0);
    cuLaunchGrid(given, 1, 70000);
    k<<<1, 32, 65536>>>();
    // = k block=32 smem=65536
}
