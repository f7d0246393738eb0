// A GEMM whose tile is 128 x TILE_N x TILE_K, in STAGES stages. It takes (128 + TILE_N) * TILE_K * 2 bytes for each.
#include <cutlass/gemm/device/gemm_universal.h>

#include <cstdio>

using Half = cutlass::half_t;
using Rows = cutlass::layout::RowMajor;
using Columns = cutlass::layout::ColumnMajor;
using cutlass::gemm::GemmShape;

using Gemm = cutlass::gemm::device::GemmUniversal<
    Half, Rows, Half, Columns, Half, Rows, float, cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80,
    GemmShape<128, TILE_N, TILE_K>, GemmShape<64, 64, TILE_K>, GemmShape<16, 8, 16>,
    cutlass::epilogue::thread::LinearCombination<Half, 8, float, float>,
    cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle<>, STAGES>;

cutlass::Status multiply(int m, int n, int k, Half *a, Half *b, Half *c) {
    const Gemm::Arguments arguments(cutlass::gemm::GemmUniversalMode::kGemm, {m, n, k}, 1, {1.f, 0.f}, a, b,
                                    c, c, 0, 0, 0, 0, k, k, n, n);
    Gemm gemm;
    if (gemm.initialize(arguments) != cutlass::Status::kSuccess)
        return cutlass::Status::kErrorInternal;
    return gemm.run();
}

#ifdef WITH_MAIN
int main() {
    const int side = 512;
    Half *matrices;
    cudaMalloc(&matrices, 3 * side * side * sizeof(Half));
    const cutlass::Status status =
        multiply(side, side, side, matrices, matrices + side * side, matrices + 2 * side * side);
    std::puts(cutlass::cutlassGetStatusString(status));
    return status != cutlass::Status::kSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
#endif
