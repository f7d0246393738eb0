// A lambda that only Thrust calls writes to the file's variable.
#include <thrust/small.h>

__global__ void k() {}

static int threads = 32;

static void set(int value) {
    threads = value;
}

void tune() {
    thrust::repeat(2048, [](int value) { set(value); });
}

void run() {
    k<<<1, threads>>>();
    // = k block=?
}
