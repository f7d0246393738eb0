// A lambda that only Thrust calls makes a launch.
#include <thrust/small.h>

__global__ void k() {}

void run() {
    auto launch = [](auto threads) { k<<<1, threads>>>(); };
    // = k block=32
    // = k block=2048
    launch(32);
    thrust::repeat(2048, launch);
}
