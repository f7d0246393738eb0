// A lambda that only Thrust calls writes to a function's static.
#include <thrust/small.h>

__global__ void k() {}

static int tuned(int wanted) {
    static int threads = 32;
    if (wanted)
        thrust::repeat(wanted, [](int value) { threads = value; });
    return threads;
}

void tune() {
    tuned(2048);
}

void run() {
    k<<<1, tuned(0)>>>();
    // = k block=?
}
