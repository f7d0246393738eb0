// Thrust's own launches are left out, and a callback that bears on no launch changes nothing.
#include <thrust/small.h>

__global__ void k() {}

struct Idle {
    void operator()(int) const {}
};

void run(int *data) {
    thrust::fill(data);
    thrust::repeat(1, Idle());
    k<<<1, 32>>>();
    // = k block=32
}
