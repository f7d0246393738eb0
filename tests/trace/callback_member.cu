// A member that only Thrust names makes a launch.
#include <thrust/small.h>

__global__ void k() {}

struct Cursor {
    void advance() { k<<<1, 2048>>>(); }
    // = k block=2048
};

void run() {
    thrust::dereference(Cursor());
}
