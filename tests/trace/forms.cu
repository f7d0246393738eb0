// Ways to write a launch.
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


constexpr int ceil_div(int a, int b) {
    return (a + b - 1) / b;
}

template <int N> void launch_tile(float *data) {
    tiled<N, 2><<<ceil_div(1000, N), dim3(N, 2), N * sizeof(float)>>>(data);
    // = tiled<16, 2> block=dim3(16, 2) grid=63 smem=64
    // = tiled<32, 2> block=dim3(32, 2) grid=32 smem=128
}

template <class Kernel, class... Arguments>
static void launch_any(Kernel kernel, const dim3 &block, Arguments... arguments) {
    std::printf("launching %u threads\n", block.x);
    kernel<<<1, block>>>(arguments...);
    // = helped block=96
    // = tiled<1, 1> block=160
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}

struct Runner {
    int threads;
    void run(float *data) const {
        helped<<<2, threads>>>(data);
        // = helped block=224 grid=2
    }
};

void launch_all(float *data, double *wide, int n, cudaStream_t stream) {
    float host[4];
    CHECK(cudaMemcpy(data, host, n, cudaMemcpyHostToDevice));
    plain<<<ceil_div(n, THREADS), THREADS>>>(data);
    // = plain block=128 grid=(n + 128 - 1) / 128
    dim3 block(8, 4);
    block.z = 2;
    internal<<<dim3(3, 5), block, 1024, stream>>>(data);
    // = internal block=dim3(8, 4, 2) grid=dim3(3, 5) smem=1024
    anonymous<<<1, 33, n>>>(data);
    // = anonymous block=33 smem=n
    c_name<<<1, n>>>();
    // = c_name block=n
    overloaded<<<1, 34>>>(n);
    // = overloaded block=34
    deduced<<<1, 35>>>(wide);
    // = deduced<double> block=35
    defaulted<1><<<1, 36>>>(wide);
    // = defaulted<1, double> block=36
    auto pointer = tiled<3, 4>;
    pointer<<<1, 37>>>(data);
    // = tiled<3, 4> block=37
    launch_tile<16>(data);
    launch_tile<32>(data);
    launch_any(helped, 96, data);
    launch_any(tiled<1, 1>, 160, data);
    Runner{224}.run(data);
    auto launch = [&](int threads) {
        std::printf("launching %d threads\n", threads);
        plain<<<4, threads>>>(data);
        // = plain block=192 grid=4
        // = plain block=384 grid=4
        CHECK(cudaDeviceSynchronize());
    };
    launch(192);
    launch(384);
}
