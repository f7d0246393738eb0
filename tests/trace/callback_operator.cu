// An object that only Thrust calls leads to a launch.
#include <thrust/small.h>

__global__ void k() {}

static void launch(int threads) {
    k<<<1, threads>>>();
    // = k block=2048
}

template <class T> struct Launcher {
    void operator()(T threads) const { launch(threads); }
};

void run() {
    thrust::repeat(2048, Launcher<int>());
}
