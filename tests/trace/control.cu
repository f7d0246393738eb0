// Figures and kernels that go through loops, calls and exceptions.
#include <cstdlib>
#include <stdexcept>

__global__ void k() {}
template <int N> __global__ void sized() {}
void may_throw();
bool again();

void loops(int n) {
    int threads = 1;
    while (threads < 100)
        threads *= 2;
    k<<<1, threads>>>();
    // = k block=128
    for (int i = 32; i <= 64; i *= 2)
        k<<<2, i>>>();
    // = k block=32 grid=2
    // = k block=64 grid=2
    for (int i = 0; i < n; i++)
        k<<<3, threads>>>();
    // = k block=128 grid=3
    int late = 8, later = 8;
    for (int i = 0; i < 100000; i++) {
        later = late;
        if (i == 99000)
            late = 16;
    }
    k<<<4, later>>>();
    // = k block=? grid=4
    k<<<5, threads>>>();
    // = k block=128 grid=5
}

#define MULTIPLY                                                                                             \
    for (int i = 0; i < 512; i++)                                                                            \
        for (int j = 0; j < 512; j++)                                                                        \
            for (int m = 0; m < 512; m++)                                                                    \
                c[i * 512 + j] += a[i * 512 + m] * a[m * 512 + j];
#define FOUR(work) work work work work

void after_much_work(const int *a, int *c) {
    FOUR(FOUR(MULTIPLY))
    k<<<1, 160>>>();
    // = k block=160
}

void jumps(int n) {
    int threads = 8;
    if (n > 3)
        goto middle;
    while (again()) {
        threads = 16;
    middle:
        k<<<6, threads>>>();
        // = k block=16 grid=6
        // = k block=8 grid=6
    }
    void *target = n ? &&launch : &&done;
    goto *target;
launch:
    k<<<7, 32>>>();
    // = k block=32 grid=7
done:;
}

template <int N> struct Dispatch {
    static void run(int wanted, int threads) {
        if (wanted == N)
            sized<N><<<1, threads>>>();
        // = sized<1> block=256
        // = sized<2> block=256
        // = sized<3> block=256
        else
            Dispatch<N - 1>::run(wanted, threads);
    }
};

template <> struct Dispatch<0> {
    static void run(int, int) {}
};

static int log_of(int n) {
    return n < 2 ? 0 : 1 + log_of(n / 2);
}

struct Policy {
    virtual int threads() const { return 32; }
};

struct Wide : Policy {
    int threads() const override { return 512; }
};

void calls(int n) {
    Dispatch<3>::run(n, 256);
    k<<<1, log_of(1024)>>>();
    // = k block=10
    const Wide wide = Wide();
    const Policy &policy = wide;
    k<<<1, policy.threads()>>>();
    // = k block=512
    void (*const kernels[])() = {sized<4>, sized<5>};
    kernels[n & 1]<<<1, n & 1 ? 50 : 40>>>();
    // = sized<4> block=40
    // = sized<5> block=50
}

static void fail() {
    throw std::runtime_error("unsupported");
}

void checks(int threads) {
    if (threads != 96)
        fail();
    k<<<1, threads>>>();
    // = k block=96
    std::exit(0);
}

void handlers(int threads) {
    int set = 1;
    try {
        may_throw();
        set = 2;
        if (threads != 64)
            fail();
        k<<<set, threads>>>();
        // = k block=64 grid=2
    } catch (const std::exception &) {
        k<<<set, threads>>>();
        // = k block=threads grid=?
    }
}

void queries() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    const cudaDeviceProp copy = device;
    k<<<copy.major, copy.maxThreadsDim[2], device.sharedMemPerBlock>>>();
    // = k block=device.maxThreadsDim[2] grid=device.major smem=device.sharedMemPerBlock
    if (device.major < 8)
        sized<6><<<1, 2048>>>();
    // = sized<6> block=2048 when=device.major < 8
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, k);
    int blocks;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, attributes.maxThreadsPerBlock, 0);
    k<<<blocks, attributes.maxThreadsPerBlock>>>();
    // = k block=kernel.maxThreadsPerBlock grid=blocks_per_sm(kernel.maxThreadsPerBlock, 0)
    sized<7><<<1, attributes.maxThreadsPerBlock>>>();
    // = sized<7> block=?
}
