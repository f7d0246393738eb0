// A kernel for each entry of the manifest, and a launch for each outcome and each kind of term.
namespace vendor { __global__ void theirs() {} }
template <class T, int BM, int BN, bool TRANSPOSED> __global__ void gemm(T *) {}
template __global__ void gemm<double, 256, 256, true>(double *);
__global__ void saxpy() {}
__global__ void layer_norm() {}
__global__ void reduce() {}
__global__ void softmax() {}
__global__ void capped() {}
__global__ void by_rows() {}
__global__ void by_bits() {}
__global__ void by_gpu() {}
__global__ void resident() {}
__global__ void lost() {}
__global__ void tested() {}

void require(bool holds);

void run(int batch, int cols, int n, int cc) {
    softmax<<<dim3(1, batch), 256, cols * sizeof(float)>>>();
    const int threads = min(n, 2048);
    capped<<<1, threads>>>();
    if (cc >= 900) {
        cudaFuncSetAttribute(by_gpu, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);
        by_gpu<<<1, 128, 150000>>>();
    }
}

void run_rows(int rows, int cols, unsigned long long bits) {
    if (rows <= 0) throw rows;
    by_rows<<<dim3(1, (rows + 7) / 8), 256>>>();
    by_bits<<<max(rows % 5 - cols, 1), ((bits >> 3 ^ bits << 1) & 255) | (bits == ~0ull ? 1 : 2)>>>();
}

void run_resident() {
    int sms, blocks;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, resident, 256, 0);
    cudaLaunchCooperativeKernel((void *)resident, sms * blocks - 1, 256, nullptr);
}

void run_unknown(float scale, int m) {
    lost<<<1, int(scale * scale), m > 7 ? 64 : 128>>>();
    require(m <= 1024);
    tested<<<1, min(m, 2048)>>>();
}
