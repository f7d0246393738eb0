// What a system header launches, exports or does at start-up counts like the program's own code.
#include <starts_up.h>

__global__ void k() {}

void run() {
    library_launch(k, 4096);
    k<<<1, set_by_attribute>>>();
    // = k block=?
    k<<<1, set_by_initialiser>>>();
    // = k block=?
    k<<<1, untouched>>>();
    // = k block=64
}
