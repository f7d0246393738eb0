#!/usr/bin/env bats
# Launches read from the source, with the real nvcc. The sources in data/infer state what must be found.
# shellcheck disable=SC2154 # bats sets $output
# bats file_tags=toolkit
load helpers

setup() {
    enter_project
    cp "$DATA"/infer/*.cu .
    mkdir "$BATS_TEST_TMPDIR/tmp"
    export TMPDIR=$BATS_TEST_TMPDIR/tmp NVCC_GUARD_INFER=always NVCC_GUARD_SAVE=$BATS_TEST_TMPDIR/saved
}

found() {
    jq -r -f "$DATA/infer/found.jq" "$NVCC_GUARD_SAVE"/*.json | sort -u
}

# found_is SOURCE...: the saved results hold exactly the launches that the sources state.
found_is() {
    diff <(awk -f "$DATA/infer/expected.awk" "$@" | sort -u) <(found)
    [ -n "$(found)" ]
    [ -z "$(ls -A "$TMPDIR")" ]
}

@test "constants, templates, lambdas and helpers" {
    use_default_dialect
    nvcc-guard -arch=sm_90 -c forms.cu
    found_is forms.cu
}

@test "the runtime's launch functions and opt-ins, on either default stream" {
    use_default_dialect
    nvcc-guard -arch=sm_90 -c calls.cu
    found_is calls.cu
    nvcc-guard -arch=sm_90 -c calls.cu --default-stream per-thread -std=c++11
    found_is calls.cu
}

@test "dead code gives no launch, and no kernel gets another path's block" {
    nvcc-guard -arch=sm_90 -c paths.cu -w
    found_is paths.cu
}

@test "structures, statics, loops, exceptions and the device's facts" {
    nvcc-guard -arch=sm_90 -w -c memory.cu control.cu
    found_is memory.cu control.cu
}

@test "Clang as the host compiler, with several sources in one command" {
    nvcc-guard -arch=sm_90 -ccbin clang++ -w -c forms.cu calls.cu paths.cu memory.cu control.cu
    found_is forms.cu calls.cu paths.cu memory.cu control.cu
}

@test "constant tables of structures, typedefs and optionals, with either compiler" {
    nvcc-guard -arch=sm_90 -std=c++17 -c types.cu
    found_is types.cu
    nvcc-guard -arch=sm_90 -std=c++17 -c types.cu -ccbin clang++
    found_is types.cu
}

@test "a base's field in a constant table is not read from the wrong place" {
    cat >derived.cu <<'SOURCE'
__global__ void k() {}
struct Base { int threads; };
struct Derived : Base { int smem; };
static const Base plain[] = {{10}, {11}};
static const Derived table[] = {{{21}, 22}, {{23}, 24}};
static int threads_of(const Base &base) { return base.threads; }
void run(int i) {
    if (i == 1)
        k<<<1, threads_of(table[i & 1]), plain[i & 1].threads>>>();
}
SOURCE
    nvcc-guard -arch=sm_90 -std=c++17 -c derived.cu
    [[ $(found) =~ ^9\ k\ (\?|23x1x1)\ 1x1x1\ (\?|11)$ ]]
}

@test "AArch64 as the host" {
    needs_tool aarch64-linux-gnu-g++
    nvcc-guard -arch=sm_90 -ccbin aarch64-linux-gnu-g++ -target-dir "$(uname -m)-linux" -c forms.cu
    found_is forms.cu
}

@test "the build's own flags and paths change nothing" {
    use_default_dialect
    mkdir "my sources"
    mv forms.cu "my sources/"
    nvcc-guard -arch=sm_90 -dc -G -O0 -std=c++20 -Werror all-warnings "my sources/forms.cu" \
        -Xcompiler -Wall,-Werror,-fPIC,-flto,-fsanitize=address,-fopenmp,--coverage
    found_is "my sources/forms.cu"
    run jq '[.kernels[].launches[].file] | unique' "$NVCC_GUARD_SAVE"/*.json
    json_is . '["my sources/forms.cu"]'
}

@test "Thrust's and CUB's launches are left out" {
    use_default_dialect
    nvcc-guard -arch=sm_90 -std=c++17 --extended-lambda -c libraries.cu
    found_is libraries.cu
}

@test "through ccache a hit is still a hit, and internal kernels are still found" {
    export CCACHE_DIR=$BATS_TEST_TMPDIR/cache CCACHE_TEMPDIR=$BATS_TEST_TMPDIR/cache/tmp
    nvcc-guard ccache nvcc -arch=sm_90 -c unexported.cu -o unexported.o
    rm -r "$NVCC_GUARD_SAVE" unexported.o
    nvcc-guard ccache nvcc -arch=sm_90 -c unexported.cu -o unexported.o
    found_is unexported.cu
    [ "$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }')" = 1 ]
}

@test "a rerun of the front end leaves the user's depfiles and kept files alone" {
    mkdir kept
    export NVCC_APPEND_FLAGS="-MD -MF own.d -MT own"
    local flags=(-arch=sm_90 -dc unexported.cu --keep --keep-dir kept -Xcompiler "-MD,-MF,host.d")
    NVCC_GUARD_INFER=never nvcc-guard "${flags[@]}"
    cat own.d host.d >"$BATS_TEST_TMPDIR/depfiles"
    ls kept >"$BATS_TEST_TMPDIR/kept"
    nvcc-guard "${flags[@]}"
    found_is unexported.cu
    cat own.d host.d | diff - "$BATS_TEST_TMPDIR/depfiles"
    diff <(ls kept) "$BATS_TEST_TMPDIR/kept"
    grep -q "$(cat kept/unexported.module_id)" unexported.o
}

@test "the front end is rerun for a library's sources, and for a cubin" {
    nvcc-guard -arch=sm_90 -lib calls.cu unexported.cu -o both.a
    found_is calls.cu unexported.cu
    rm -r "$NVCC_GUARD_SAVE"
    nvcc-guard -arch=sm_90 -cubin unexported.cu
    found_is unexported.cu
}

@test "keeping the host code changes neither the device code nor what is written" {
    for infer in never always; do
        mkdir build
        (cd build && nvcc-guard --guard-infer=$infer -arch=sm_90 -lineinfo -MD -c ../calls.cu >log 2>&1)
        objcopy -O binary --only-section=.nv_fatbin build/calls.o build/device-code
        rm build/calls.o
        mv build $infer
    done
    [ -s always/device-code ]
    diff -r never always
}

@test "by default a launch that cannot run warns at its line, and fails in strict mode" {
    unset NVCC_GUARD_INFER
    run -0 nvcc-guard -arch=sm_90 -DTHREADS=1024 -c heavy.cu
    says "heavy.cu:13"
    says "warning: 'heavy' cannot launch on sm_90"
    says "[registers]"
    run -1 nvcc-guard --guard-mode=strict -arch=sm_90 -DTHREADS=1024 -c heavy.cu
    run -0 nvcc-guard --guard-mode=strict -arch=sm_90 -DTHREADS=256 -c heavy.cu
    [ -z "$output" ]
}

@test "a finding in a header names the source that was compiled" {
    mv heavy.cu heavy.cuh
    echo '#include "heavy.cuh"' >user.cu
    run -0 nvcc-guard -arch=sm_90 -DTHREADS=1024 -c user.cu
    says "heavy.cuh:13"
    says "compiled from user.cu"
}

@test "a kernel that is only declared is judged at the device link" {
    echo '__global__ void heavy(float *); void elsewhere() { heavy<<<1, 1024>>>(0); }' >caller.cu
    nvcc-guard -arch=sm_90 -DTHREADS=32 -dc heavy.cu caller.cu
    run -0 nvcc-guard -arch=sm_90 -dlink heavy.o caller.o
    says "caller.cu:1"
    says "[registers]"
}

@test "a side compile that fails costs a warning, not the build" {
    cat >g++ <<'SCRIPT'
#!/bin/sh
case " $* " in *" -S "*) echo "g++: error: no assembly today" >&2 && exit 1 ;; esac
exec g++ "$@"
SCRIPT
    chmod +x g++
    run -0 nvcc-guard -arch=sm_90 -ccbin "$PWD/g++" -DTHREADS=1024 -c heavy.cu
    says "warning"
    says "no assembly today"
    [ -f heavy.o ]
    [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a compiler whose form is misread costs a warning, and does not pass in silence" {
    cat >g++ <<'SCRIPT'
#!/bin/sh
g++ "$@" || exit
for word; do
    case $word in -fdump-tree-*) sed -i s/plus_expr/sum_expr/ "${word#*=}" ;; esac
done
SCRIPT
    chmod +x g++
    run -0 nvcc-guard -arch=sm_90 -ccbin "$PWD/g++" -DTHREADS=32 -c heavy.cu
    says "a form that is not known"
}

@test "what a thread of OpenMP does to its own copy leaves the block as it was" {
    cat >threads.cu <<'SOURCE'
__global__ void k() {}
void work(int);
static void unused(int n) {
#pragma omp parallel for private(n)
    for (int i = 0; i < 8; i++)
        work(n = i);
}
void run() {
    int block = 256;
#pragma omp parallel firstprivate(block)
    work(block *= 8);
    k<<<1, block>>>();
    // = k 256x1x1 1x1x1 0
}
void split(int n) {
#pragma omp parallel sections firstprivate(n)
    {
#pragma omp section
        work(n++);
#pragma omp section
        work(n--);
    }
k<<<1, n ? 32 : 64>>>();
    // = k 32x1x1 1x1x1 0
    // = k 64x1x1 1x1x1 0
}
SOURCE
    nvcc-guard -arch=sm_90 -w -Xcompiler -fopenmp -c threads.cu
    found_is threads.cu
    nvcc-guard -arch=sm_90 -w -Xcompiler -fopenmp -c threads.cu -ccbin clang++
    found_is threads.cu
}

@test "a cluster that is set on the function counts for its launches" {
    cat >set.cu <<'SOURCE'
__global__ void __cluster_dims__() pair() {}
__global__ void __cluster_dims__() some() {}
template <class K> void require(K kernel, int width) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, width);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterHeight, 1);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterDepth, 1);
}
void run(int width) {
    require(pair, 2);
    pair<<<4, 128>>>();
    // = pair 128x1x1 4x1x1 0 cluster=2x1x1
    require(some, 2);
    require(some, width);
    some<<<4, 128>>>();
    // = some 128x1x1 4x1x1 0 cluster=?
}
SOURCE
    nvcc-guard --guard-mode=strict -arch=sm_90 -c set.cu
    found_is set.cu
}

@test "what is set on a kernel that is not known may be any kernel's, and an amount that the GPU refuses is not the only one" {
    cat >unknown.cu <<'SOURCE'
__global__ void __cluster_dims__() k() {}
void prepare(const void *kernel) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 100);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, 2);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
}
void run() {
    k<<<4, 32, 60000>>>();
    // = k 32x1x1 4x1x1 60000 cluster=? non-portable opt-in=?
}
SOURCE
    cat >several.cu <<'SOURCE'
__global__ void k() {}
void prepare(bool is_large) {
    if (is_large)
        cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000);
    else
        cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    k<<<1, 32, 60000>>>();
    // = k 32x1x1 1x1x1 60000 opt-in=232448
}
SOURCE
    nvcc-guard --guard-mode=strict -arch=sm_90 -c unknown.cu several.cu
    found_is unknown.cu several.cu
}

@test "a launch's own attributes can opt in, where the toolkit has them" {
    cat >modes.cu <<'SOURCE'
__global__ void k() {}
void run(cudaLaunchAttribute *unknown) {
    cudaLaunchAttribute own[2] = {};
#if CUDART_VERSION >= 13020
    own[0].id = cudaLaunchAttributeSharedMemoryMode;
    own[0].val.sharedMemoryMode = cudaSharedMemoryModeAllowNonPortable;
    own[1].id = cudaLaunchAttributePortableClusterSizeMode;
    own[1].val.portableClusterSizeMode = cudaLaunchPortableClusterModeAllowNonPortable;
#else
    cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, rand());
    cudaFuncSetAttribute(k, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
#endif
    cudaLaunchConfig_t config = {1, 32, 60000, 0, own, 2};
    cudaLaunchKernelEx(&config, k);
    // = k 32x1x1 1x1x1 60000 non-portable opt-in=?
    config.attrs = unknown;
    cudaLaunchKernelEx(&config, k);
    // = k 32x1x1 1x1x1 60000 cluster=? non-portable opt-in=?
}
SOURCE
    nvcc-guard --guard-mode=strict -arch=sm_90 -c modes.cu
    found_is modes.cu
}

@test "NVCC_GUARD_DUMP leaves the probe, its IR and the formulas, in the source's names" {
    cat >named.cu <<'SOURCE'
#include <algorithm>
#include <vector>
__global__ void k() {}
struct Image { int size[2]; };
long length(int axis);
void run(const Image &image, const std::vector<int> &items) {
    const long rows = length(0);
    k<<<dim3(items.size(), rows), std::min(image.size[0], 256)>>>();
}
SOURCE
    NVCC_GUARD_DUMP=dump nvcc-guard -arch=sm_90 -c named.cu
    run cat dump/named.launches
    says "named.cu:8: k<<<"
    says "grid.x = items.size()"
    says "grid.y = rows"
    says "block.x = min(image.size[0], 256)"
    grep -q nvcc_guard_fire dump/named.probe.cpp
    grep -q nvcc_guard_fire dump/named.ssa
}

@test "code that outruns the budget leaves its launches unchecked, and says so" {
    cat >costly.cu <<'SOURCE'
__global__ void k() {}
template <int N> void fan(int n) {
    fan<N - 1>(2 * n);
    fan<N - 1>(2 * n + 1);
}
template <> void fan<0>(int n) {
    for (int i = 0; i < 250; i++)
        for (int j = 0; j < 40; j++)
            n = n * 3 % 1000003;
    k<<<n + 1, 32>>>();
}
void run() {
    fan<20>(0);
}
SOURCE
    run -0 nvcc-guard -arch=sm_90 -c costly.cu
    says "costly.cu:10: warning"
    says "[unchecked]"
}

@test "a kernel that constants rule out is not launched, unless code out of sight can reach it" {
    printf '#pragma GCC system_header\ntemplate <class K> void start(K k) { k<<<1, 1>>>(); }\n' >library.h
    cat >ruled.cu <<'SOURCE'
#include "library.h"
template <int N> __global__ void k() {}
__global__ void exported() {}
void keep(void (*kernel)());
template <int N> static void launch() {
    k<N><<<1, 32>>>();
}
void (*run(int n))() {
    const int tile = n > 5 ? 1 : 2;
    tile == 1 ? launch<1>() : tile == 2 ? launch<2>() : launch<3>();
    if (tile > 2) {
        exported<<<1, 32>>>();
        k<4><<<1, 32>>>();
        k<5><<<1, 32>>>();
    }
    if (n)
        keep(k<4>);
    cudaFunction_t handle;
    cudaGetFuncBySymbol(&handle, (const void *)k<6>);
    start(k<7>);
    return k<5>;
}
SOURCE
    nvcc-guard -arch=sm_90 -c ruled.cu
    run jq '[.kernels[] | select(.not_launched) | .name]' "$NVCC_GUARD_SAVE"/*.json
    json_is . '["k<3>"]'
}
