// Ways to write a launch. Each `// =` comment gives a launch that must be read from the line above it, as
// kernel, block, grid and dynamic shared memory.
#include <cstdio>

#define THREADS (4 * 32)
#define CHECK(call)                                                                                          \
    do {                                                                                                     \
        if ((call) != cudaSuccess)                                                                           \
            std::puts("failed");                                                                             \
    } while (0)

__global__ void plain(float *) {}
static __global__ void internal(float *) {}
namespace {
__global__ void anonymous(float *) {}
} // namespace
extern "C" __global__ void c_name() {}
__global__ void overloaded(int) {}
__global__ void overloaded(float *) {}
template <int N, int M> __global__ void tiled(float *) {}
template <class T> __global__ void deduced(T *) {}
template <int N, class T = float> __global__ void defaulted(T *) {}
__global__ void helped(float *) {}
__managed__ int managed_threads = 64;

constexpr int ceil_div(int a, int b) {
    return (a + b - 1) / b;
}

template <int N> void launch_tile(float *data) {
    tiled<N, 2><<<ceil_div(1000, N), dim3(N, 2), N * sizeof(float)>>>(data);
    // = tiled<16, 2> 16x2x1 63x1x1 64
    // = tiled<32, 2> 32x2x1 32x1x1 128
}

template <class Kernel, class... Arguments>
static void launch_any(Kernel kernel, const dim3 &block, Arguments... arguments) {
    std::printf("launching %u threads\n", block.x);
    kernel<<<1, block>>>(arguments...);
    // = helped 96x1x1 1x1x1 0
    // = tiled<1, 1> 160x1x1 1x1x1 0
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}

struct Runner {
    int threads;
    void run(float *data) const {
        helped<<<2, threads>>>(data);
        // = helped 224x1x1 2x1x1 0
    }
};

void launch_all(float *data, double *wide, int n, cudaStream_t stream) {
    float host[4] = {};
    CHECK(cudaMemcpy(data, host, n, cudaMemcpyHostToDevice));
    plain<<<ceil_div(n, THREADS), THREADS>>>(data);
    // = plain 128x1x1 ? 0
    dim3 block(8, 4);
    block.z = 2;
    internal<<<dim3(3, 5), block, 1024, stream>>>(data);
    // = internal 8x4x2 3x5x1 1024
    anonymous<<<1, 33, n>>>(data);
    // = anonymous 33x1x1 1x1x1 ?
    c_name<<<1, n>>>();
    // = c_name ? 1x1x1 0
    overloaded<<<1, 34>>>(n);
    // = overloaded 34x1x1 1x1x1 0
    deduced<<<1, 35>>>(wide);
    // = deduced<double> 35x1x1 1x1x1 0
    defaulted<1><<<1, 36>>>(wide);
    // = defaulted<1, double> 36x1x1 1x1x1 0
    auto pointer = tiled<3, 4>;
    pointer<<<1, 37>>>(data);
    // = tiled<3, 4> 37x1x1 1x1x1 0
    plain<<<1, managed_threads>>>(data);
    // = plain ? 1x1x1 0
    launch_tile<16>(data);
    launch_tile<32>(data);
    launch_any(helped, 96, data);
    launch_any(tiled<1, 1>, 160, data);
    Runner{224}.run(data);
    auto launch = [&](int threads) {
        std::printf("launching %d threads\n", threads);
        plain<<<4, threads>>>(data);
        // = plain 192x1x1 4x1x1 0
        // = plain 384x1x1 4x1x1 0
        CHECK(cudaDeviceSynchronize());
    };
    launch(192);
    launch(384);
}

// The guard reads types and pragmas from the text, as nvcc's front end prints it.
typedef unsigned char Byte;
void work(int);

void printed(int n) {
    static const struct {
        int limit, threads;
    } rows[] = {{100, 128}, {10000, 1024}};
    int i = 1, wide = 300, block = 256;
    const Byte byte = wide;
#ifdef _OPENMP
#pragma omp parallel firstprivate(block)
    work(block *= 8);
#endif
    plain<<<byte, block, rows[i].threads>>>(0);
    // = plain 256x1x1 44x1x1 1024
    union {
        int whole;
        short halves[2];
    } both;
    both.whole = 40;
    both.halves[0] = short(n);
    plain<<<1, both.whole>>>(0);
    // = plain ? 1x1x1 0
}

template <class T> struct Base {
    T *data;
};

template <class T> struct Derived : Base<T> {
    void run() {
        plain<<<1, 38>>>(this->data);
        // = plain 38x1x1 1x1x1 0
    }
};

template struct Derived<float>;

struct Warm {
    Warm(int threads) {
        plain<<<1, threads>>>(0);
        // = plain 39x1x1 1x1x1 0
    }
};

static Warm warm(39);
