// cuda::launch ends in a call of the driver, at a line of libcu++'s own.
#include <cuda/launch>

__global__ void plain(int) {}
__global__ void roomy() {}
__global__ void clustered() {}

struct Functor {
    __device__ void operator()() const {}
};

void run(cuda::stream_ref stream, int n) {
    cuda::launch(stream, cuda::make_config(cuda::grid_dims(n), cuda::block_dims<2048>()), plain, n);
    cuda::launch(stream,
                 cuda::make_config(cuda::grid_dims(2), cuda::block_dims(dim3(8, 4)),
                                   cuda::dynamic_shared_memory<char[]>(65536, cuda::non_portable)),
                 roomy);
    cuda::launch(stream, cuda::make_config(cuda::grid_dims(4), cuda::cluster_dims<2>(), cuda::block_dims<64>()),
                 clustered);
    cuda::launch(stream, cuda::make_config(cuda::grid_dims(3), cuda::block_dims(96)), Functor());
}
