// A kernel that constants rule out is not launched, unless code out of sight can reach it.
#include <start.h>

template <int N> __global__ void k() {}
__global__ void exported() {}
void keep(void (*kernel)());
template <int N> static void launch() {
    k<N><<<1, 32>>>();
    // = k<1> block=32
    // = k<2> block=32
    // = k<3> never
}
void (*run(int n, cudaFunction_t *handle))() {
    const int tile = n > 5 ? 1 : 2;
    tile == 1 ? launch<1>() : tile == 2 ? launch<2>() : launch<3>();
    if (tile > 2) {
        exported<<<1, 32>>>();
        k<4><<<1, 32>>>();
        k<5><<<1, 32>>>();
    }
    if (n)
        keep(k<4>);
    // = k<4> unchecked=kernel-escaped(keep)
    cudaGetFuncBySymbol(handle, (const void *)k<6>);
    // = k<6> unchecked=kernel-escaped
    start(k<7>);
    return k<5>;
    // = k<5> unchecked=kernel-escaped
}
