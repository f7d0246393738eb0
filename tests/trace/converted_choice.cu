// A conversion reaches each arm of a choice, though the other arm was copied as bytes.
#include <cstring>

__global__ void k() {}

void narrowed(unsigned long bytes, bool is_packed, short half) {
    int packed = 3;
    memcpy(&packed, &half, sizeof half);
    k<<<1, 32, short(is_packed ? long(packed) : bytes >> 5)>>>();
    // gcc = k block=32 smem=is_packed ? int16_t(?) : int16_t(bytes >> 5)
    // clang = k block=32 smem=is_packed ? ? : int16_t(bytes >> 5)
}
