// One construct to a function. Each is small enough to be a seed for the fuzzer of the readers and the tracer.
__global__ void k() {}
struct Tile { int rows, steps[2]; };
static const int sizes[] = {64, 256};

void looped(int n) {
    int threads = 32;
    while (threads < 100)
        threads *= 2;
    k<<<n, threads>>>();
    // = k block=128 grid=n
}

void indexed(int n) {
    k<<<1, sizes[n & 1]>>>();
    // = k block=64
    // = k block=256
}

void field(const Tile &tile) {
    k<<<1, tile.steps[1]>>>();
    // = k block=tile.steps[1]
}

void switched(int n) {
    switch (n % 3) {
    case 0:
        k<<<1, 32>>>();
        // = k block=32 when=n % 3 == 0
    }
}

void checked(unsigned n) {
    if (n > 512)
        __builtin_abort();
    k<<<1, n>>>();
    // = k block=n when=1 assumed=n < 513
}

void rounded(unsigned n) {
    k<<<__builtin_ceil(n / 256.0), 256>>>();
    // = k block=256 grid=(n + 255) / 256
}

void queried() {
    int most;
    cudaDeviceGetAttribute(&most, cudaDevAttrMaxThreadsPerBlock, 0);
    k<<<1, most>>>();
    // = k block=device.maxThreadsPerBlock
}
