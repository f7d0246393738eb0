#!/usr/bin/env bats
# Formulas from a compile to a link or a later check. tests/unit/test_proof.c has the outcomes.
load helpers

write_tiled() {
    cat >tiled.cu <<'SOURCE'
__global__ void __launch_bounds__(128) tiled(float *p) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = *p;
    __syncthreads();
    *p = tile[5];
}
void run(float *p, int cols) {
    tiled<<<1, 128, (cols < 16384 ? cols : 16384) * sizeof(float)>>>(p);
}
SOURCE
}

# bats test_tags=toolkit
@test "a file with dynamic shared memory is read by default, and an entry's block does not hide its failure" {
    write_tiled
    manifest 'kernels: [{name: tiled, block: 128}]'
    run -0 nvcc-guard --guard-save=saved -arch=sm_75 -c tiled.cu
    says "tiled.cu:8: warning: 'tiled' cannot launch on sm_75 once cols is 12,289 or more"
    manifest 'inputs: {cols: 1..12288}' 'coverage: complete'
    run -0 nvcc-guard check --format json saved
    json_is '[.summary[].proved, .findings]' '[1,[]]'
    run -1 nvcc-guard check tiled.o
    [ "$(grep -c 'need saved results' <<<"$output")" = 1 ]
    never_says '[stale-entry]'
}

# bats test_tags=toolkit
@test "a device link judges an object's formulas under the manifest as it then is" {
    write_tiled
    manifest ''
    run -0 nvcc-guard -arch=sm_80 -dc tiled.cu
    says "[shared-memory]"
    manifest 'inputs: {cols: {one_of: [768, 16384]}}'
    run -1 nvcc-guard -arch=sm_80 -dlink tiled.o -o linked.o
    says "tiled.cu:8: error: 'tiled' cannot launch on sm_80 when cols is 16,384"
}

@test "a size that depends on whether the opt-in was granted is the one that the GPU would get" {
    cat >sizes.cu <<'SOURCE'
template <int> __global__ void k() {}
template <int N> static bool grants(size_t bytes) {
    return cudaFuncSetAttribute(k<N>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes) == cudaSuccess;
}
void run(size_t n) {
    k<1><<<1, 32, grants<1>(150000) ? 150000 : 40000>>>();
    k<2><<<1, 32, grants<2>(150000) ? 150000 : 60000>>>();
    grants<3>(8 * n) ? k<3><<<1, 32, 8 * n>>>() : k<4><<<1, 32>>>();
    k<5><<<1, 32, grants<5>(8 * n) ? 8 * n : 40000>>>();
    if (!grants<6>(n < 150000 ? n : 150000))
        k<6><<<1, 32, 60000>>>();
}
SOURCE
    run -0 nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c sizes.cu
    run -0 nvcc-guard check --targets 'A100,RTX 4090' --format json saved
    # An earlier call with a small n has lowered the limit of k<5>, and a refusal leaves that in force.
    json_is '[.kernels[] | [.name, .target] + [.launches[].outcome] | select(.[2] != "proved")]' \
        '[["k<2>","RTX 4090","fails"],["k<5>","A100","unchecked"],["k<5>","RTX 4090","unchecked"],["k<6>","A100"],["k<6>","RTX 4090","fails"]]'
}

@test "a ceiling does not give a parameter's name to what was assigned to it" {
    echo '__global__ void k() {} void run(int rows, int cols) { if (cols > rows) rows = cols; k<<<dim3(1, rows), 32>>>(); }' >k.cu
    nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c k.cu
    run -0 nvcc-guard check --format json saved
    json_is '[.kernels[].launches[].ceilings[] | [.of, .most]]' '[["max(rows, cols)",65535]]'
}

@test "a named target that nothing has code for is an error, and one file's lack is a warning" {
    echo '__global__ void k() {}' >k.cu
    nvcc -gencode arch=compute_86,code=sm_86 -cubin k.cu -o new.cubin
    nvcc -gencode arch=compute_75,code=sm_75 -cubin k.cu -o old.cubin
    run -1 nvcc-guard check --targets T4 new.cubin
    says "error: nothing here can run on T4 (sm_75): no code was built for it [no-image]"
    never_says warning:
    run -0 nvcc-guard check --targets T4 new.cubin old.cubin
    says "warning: new.cubin has no code in sight for T4"
}

@test "a ratio that is rounded in floating point is followed as far as it is exact" {
    cat >ratios.cu <<'SOURCE'
#include <cmath>
template <int> __global__ void k() {}
void run(int n, size_t size, float scale) {
    k<1><<<dim3(1, ceil(n / 16.0)), 256>>>();
    k<2><<<dim3(1, std::ceil(float(n) / 32)), 256>>>();
    k<3><<<ceilf(size / 256.0f), 256>>>();
    k<4><<<1, min(2048, int(floor(n / 32.0) * 32))>>>();
    k<5><<<dim3(1, ceilf(n / 512.0f)), 256>>>();
    k<6><<<dim3(1, ceil(n / 2.5)), 256>>>();
    k<7><<<dim3(1, ceil(n * scale)), 256>>>();
    k<8><<<1, ceil(n / 2.0)>>>();
    k<9><<<dim3(1, fmin(ceil(n / 16.0), 65535)), fmaxf(32, fminf(size, 1024))>>>();
}
SOURCE
    either_compiler_gives sm_80 ratios.cu \
        '[.kernels | sort_by(.name)[].launches[] | .ceilings[0].most // .outcome]' \
        '[1048560,2097120,"proved","fails","unchecked","unchecked","unchecked",2048,"proved"]' \
        says "'k<4>' cannot launch on sm_80 once n is 1,056 or more"
}

@test "a static keeps the device's limit, or the cap on what its first call read" {
    cat >cached.cu <<'SOURCE'
#include <algorithm>
int setting();
template <int> __global__ void k() {}
static int most_threads() {
    int most;
    cudaDeviceGetAttribute(&most, cudaDevAttrMaxThreadsPerBlock, 0);
    return most;
}
void run(int n) {
    static const int most = most_threads();
    static const int low = std::min(setting(), 256), high = std::min(setting(), 2048);
    k<1><<<1, std::min(n, most)>>>();
    k<2><<<1, std::min(n, 2 * most)>>>();
    k<3><<<1, low>>>();
    k<4><<<1, high>>>();
}
SOURCE
    either_compiler_gives sm_80 cached.cu \
        '[.kernels | sort_by(.name)[].launches[].outcome]' \
        '["proved","fails","proved","unchecked"]' \
        says "'k<2>' cannot launch on sm_80 once n is 1,025 or more"
}

@test "what a builtin, libm or a copy into the heap gives is no input, and so no witness" {
    cat >computed.cu <<'SOURCE'
#include <cmath>
#include <vector>
template <int> __global__ void k() {}
void run(int n) {
    k<1><<<1, min(2048, __builtin_popcount(n) * 32)>>>();
    k<2><<<1, min(2048L, lround(sqrt(n % 1000)))>>>();
    const std::vector<int> sizes = {128, 256};
    for (const int threads : sizes)
        k<3><<<1, min(threads, 2048)>>>();
    k<4><<<1, min(div(n & 255, 2).quot, 2048)>>>();
    int *cells = (int *)calloc(4, sizeof(int));
    k<5><<<1, min(*cells + 32, 2048)>>>();
    cells = (int *)realloc(cells, 64);
    k<6><<<1, min(*cells + 32, 2048)>>>();
}
SOURCE
    either_compiler_gives sm_80 computed.cu \
        '[.kernels[] | any(.launches[]; .ceilings == null)] | [length, all]' \
        '[6,true]' \
        says_nothing
}

@test "a choice by what else the runtime tells of the GPU is no warning" {
    cat >told.cu <<'SOURCE'
#include <cstring>
template <int> __global__ void k() {}
template <int N> static void large() { k<N><<<1, 2048>>>(); }
bool is_large(const cudaDeviceProp &device);
const cudaDeviceProp *getCurrentDeviceProperties();
int getSMVersion(), getSmallest();
struct Context { int rows; cudaDeviceProp device; };
static cudaDeviceProp own() { cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); return device; }
void by_field() { if (own().l2CacheSize > 1 << 25) large<1>(); }
void by_name() { cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); if (strstr(device.name, "X")) large<2>(); }
void by_call() { cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); if (is_large(device)) large<3>(); }
void by_pointer() { const auto *device = getCurrentDeviceProperties(); if (device->totalGlobalMem > 1 << 30) large<4>(); }
void by_version() { if (getSMVersion() > 200) k<5><<<1, 32, 65536>>>(); }
void by_query() { size_t left; cudaOccupancyAvailableDynamicSMemPerBlock(&left, k<6>, 1, 32); if (left > 1 << 15) large<6>(); }
void by_input() { if (getSmallest() > 200) large<7>(); }
void by_neighbour(Context *c) { cudaGetDeviceProperties(&c->device, 0); if (c->rows > 200) large<8>(); }
// A name alone is no excuse for a block that no GPU runs.
void by_version_in_vain() { if (getSMVersion() > 200) large<9>(); }
SOURCE
    either_compiler_gives sm_86 told.cu \
        '[([.findings[].kernel] | sort), .summary[0].unchecked]' \
        '[["k<7>","k<8>","k<9>"],6]'
}

@test "a choice by a variable that may hold the GPU's facts is no warning until it is bound" {
    cat >kept.cu <<'SOURCE'
template <int> __global__ void k() {}
int query(), ask(int *answer);
extern int compute_capability;
static int most, verbose;
void start() { cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0); }
void chatter() { verbose = 1; }
template <int N> static void large() {
    cudaFuncSetAttribute(k<N>, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);
    k<N><<<1, 32, 150000>>>();
}
void by_attribute() { if (most >= 150000) large<1>(); }
void by_static() { static const int cc = query(); if (cc >= 90) large<2>(); }
void by_extern() { if (compute_capability >= 90) large<3>(); }
void by_pointer() { int arch = 0; ask(&arch); if (arch >= 90) large<4>(); }
void by_option() { if (verbose) large<5>(); }
SOURCE
    for compiler in g++ clang++; do
        manifest ''
        run -0 nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_86 -ccbin "$compiler" -c kept.cu
        run -0 nvcc-guard check --format json saved
        json_is '[.findings[].kernel]' '["k<5>"]'
        json_is '[.inputs_to_bind[].name] | sort' '["arch","cc","compute_capability","most"]'
        manifest 'inputs: {most: device.sharedMemPerBlockOptin, cc: 86, compute_capability: 86, arch: 90}'
        run -1 nvcc-guard check --format json saved
        json_is '[.kernels | sort_by(.name)[] | .launches[0].outcome]' '[null,null,null,"fails","fails"]'
    done
}
