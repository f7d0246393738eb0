#!/usr/bin/env bats
# Values that wrap: no proof or ceiling covers a launch that they break, and no witness misstates one.
load helpers

# launches_give FILTER JSON: the filter's result for each launch, in the order of the kernels' names.
launches_give() {
    either_compiler_gives sm_80 wraps.cu "[.kernels | sort_by(.name)[] | .launches[] | $1]" "$2"
}

@test "a negative value that becomes unsigned and is then capped is not left out of a proof" {
    cat >wraps.cu <<'SOURCE'
#include <algorithm>
template <int> __global__ void k() {}
void run(int n, unsigned count) {
    if (n < 0 || n > 1000 || count > 512)
        return;
    k<1><<<1, 32, std::min<size_t>(n - 128, 49153)>>>();
    k<2><<<1, 32, std::min<size_t>(n - 128, 49152)>>>();
    k<3><<<1, std::min(count - 1, 2048u)>>>();
    k<4><<<1, count - 1>>>();
}
SOURCE
    launches_give '[.outcome == "proved", .floors[]?.least]' '[[false],[true],[false,2],[false,2]]'
}

@test "a launch that fails only for a size of 2^63 or more gets no smaller size as its witness" {
    cat >wraps.cu <<'SOURCE'
#include <algorithm>
template <int> __global__ void k() {}
void run(size_t rows) {
    size_t bytes = (int)std::min<int64_t>(rows, 1);
    if (cudaFuncSetAttribute(k<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes) != cudaSuccess)
        bytes = 65536;
    k<1><<<1, 256, bytes>>>();
}
SOURCE
    # Clang does not say that rows is unsigned, and a negative witness converts to a size that does fail.
    launches_give '.outcome == "unchecked" or .witness.rows < 0 and .outcome == "fails"' '[true]'
}

@test "a ceiling on a value that is cast to a few bits names the cast" {
    cat >wraps.cu <<'SOURCE'
template <int> __global__ void k() {}
void run(int rows, int cols) {
    k<1><<<1, short(rows)>>>();
    k<2><<<1, dim3(16, max((int)(unsigned char)rows, cols))>>>();
}
SOURCE
    launches_give '.ceilings[] | [(.of | match("u?int[0-9]+_t.rows.").string), .most]' \
        '[["int16_t(rows)",1024],["uint8_t(rows)",64]]'
}

@test "an opt-in to the launch's own size is enough, whichever type the compiler computes it in" {
    cat >wraps.cu <<'SOURCE'
template <int> __global__ void k() {}
#define LAUNCH(N, opted, size) \
    cudaFuncSetAttribute(k<N>, cudaFuncAttributeMaxDynamicSharedMemorySize, opted), k<N><<<1, 32, size>>>()
void product(int n) { LAUNCH(1, n * sizeof(double), n * sizeof(double)); }
void difference(int n) { LAUNCH(2, n * sizeof(float) - 4, n * sizeof(float) - 4); }
void rounded(size_t n) { LAUNCH(3, (n * 4 + 15) & ~15ul, (n * 4 + 15) & ~15ul); }
void short_by_some(int n) { LAUNCH(4, n * sizeof(float), n * sizeof(float) + 16); }
SOURCE
    launches_give '.ceilings[0].most // .outcome' '[20864,41729,41728,"fails"]'
}

@test "a parameter has its declared sign, and a proof says if it leaves out a negative size" {
    cat >wraps.cu <<'SOURCE'
template <int> __global__ void k() {}
void keep(long);
void signed_block(dim3 unused, int cols) { keep(unsigned(cols) / 3); if (cols) k<1><<<1, cols>>>(); }
void unsigned_grid(unsigned rows) { keep(int(rows) / 3); k<2><<<rows, 32>>>(); }
void signed_size(int bytes) { if (bytes < 1024) k<3><<<1, 32, bytes>>>(); }
SOURCE
    launches_give '[.outcome, .floors[]?.least, .assumes[]]' \
        '[["ceiling",0],["proved",1,"grid-x"],["proved","no-overflow"]]'
}

@test "a variable that may have changed is as wide as its type, and a witness keeps namesakes apart" {
    cat >wraps.cu <<'SOURCE'
template <int> __global__ void k() {}
void remember(int *), alter();
int weigh(int);
void widened(unsigned char cols) { int threads; remember(&threads); threads = cols; alter(); k<1><<<1, threads>>>(); }
void twice(int n) { if (weigh(n + 1) == 3 && weigh(n + 2) == 5) k<2><<<1, 2048>>>(); }
SOURCE
    launches_give '.ceilings[0].most // ([.witness[]] | sort)' '[1024,[3,5]]'
}

@test "a wrap that only the host compiler's form has leaves no input out of a proof" {
    cat >wraps.cu <<'SOURCE'
template <int> __global__ void k() {}
void keep(unsigned long);
void narrowed(long rows) { k<1><<<1, 32 - rows>>>(); }
void first_read_as_unsigned(int rows) { keep(unsigned(rows) / 3); k<2><<<1, 32 - rows>>>(); }
void first_read_as_signed(unsigned rows) { keep(int(rows) / 3); if (rows < 7000 || rows > 1U << 31) k<3><<<1, rows / 7>>>(); }
void sound(int rows) { if (rows <= 1024) k<4><<<1, rows>>>(); }
void always_wraps(int rows) { k<5><<<1, 32, unsigned((rows < 8 ? rows : 8) - 255)>>>(); }
SOURCE
    launches_give '.outcome == "proved"' '[false,false,false,true,false]'
}
