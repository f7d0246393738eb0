// Opts in and launches in the order that the macro ORDER names, and prints what CUDA answered to the launch.
#include <cstdio>
#include <cstdlib>

enum Order {
    lowered,
    below_default,
    then_refused,
    behind_flag,
    in_other_function,
    after_launch,
    skipped_by_size,
    skipped_otherwise,
};

__global__ void tiled(float *p) {
    extern __shared__ float tile[];
    if (p)
        p[0] = tile[0];
}

static void opt_in(int bytes) {
    cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

void prepare() {
    if (ORDER == in_other_function)
        opt_in(60000);
}

cudaError_t launch(int n, bool is_wanted) {
    static bool is_prepared;
    const int bytes = ORDER == skipped_otherwise ? 60000 : ORDER == skipped_by_size ? min(n, 60000) : n;
    if (ORDER == lowered || ORDER == then_refused)
        opt_in(60000);
    if (ORDER == lowered)
        opt_in(50000);
    if (ORDER == then_refused)
        opt_in(1 << 20);
    if (ORDER == below_default)
        opt_in(1024);
    if (ORDER == behind_flag && !is_prepared) {
        opt_in(60000);
        is_prepared = true;
    }
    if ((ORDER == skipped_by_size && bytes > 55000) || (ORDER == skipped_otherwise && is_wanted))
        opt_in(bytes);
    float *nothing = nullptr;
    void *arguments[] = {&nothing};
    const cudaError_t result = cudaLaunchKernel(tiled, 1, BLOCK, arguments, bytes);
    if (ORDER == after_launch)
        opt_in(60000);
    return result;
}

int main(int count, char **arguments) {
    const int n = count > 1 ? atoi(arguments[1]) : 0;
    prepare();
    const cudaError_t started = launch(n, n == 1);
    const cudaError_t result = started ? started : cudaDeviceSynchronize();
    printf("\"%s\" (%s)\n", cudaGetErrorString(result), cudaGetErrorName(result));
    return result != cudaSuccess;
}
