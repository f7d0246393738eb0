#!/usr/bin/env bats
# The launches that libraries make for their users: CUTLASS itself, and the shapes of code that others have.
load helpers

OUTCOMES='[.kernels[].launches[] | .outcome] | unique'

# The user's file is a.cu, and the library's is a system header.
library() {
    mkdir -p system
    cat >system/library.h
    NVCC_PREPEND_FLAGS+=" -isystem system"
}

@test "CUTLASS: a tile for another GPU is refused at the user's line, and the grid has a ceiling on n" {
    [[ ${CUTLASS_INCLUDE-} || ${CI_TOOLS-} == 1 ]] || skip "needs CUTLASS_INCLUDE, which .ci/run sets"
    use_default_dialect
    run -0 nvcc-guard --guard-save=saved -arch=sm_80 -std=c++17 --expt-relaxed-constexpr -isystem "$CUTLASS_INCLUDE" \
        -DTILE_N=256 -DTILE_K=64 -DSTAGES=3 -c "$DATA/cutlass_gemm.cu"
    says "cutlass_gemm.cu:23: warning: "
    says "[portability]"
    says "147,456"
    run -0 nvcc-guard check --format json --targets 'A100,RTX 4090' saved
    json_is '[.kernels[].launches[] | [.outcome, (.ceilings[]? | [.of, .most])]]' '[["ceiling",["n",16776960]],["fails"]]'
    json_is '[.findings[] | [.rule, .line]]' '[["shared-memory",23]]'
    never_says __launch_bounds__
}

@test "a library that throws where the GPU would refuse has not saved the user's call" {
    library <<X
$(<"$DATA/heavy.cu")
int most_threads(const cudaFuncAttributes &attributes);
inline void for_teams(float *p, int team) {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, heavy);
    if (team > most_threads(attributes) || team > attributes.maxThreadsPerBlock)
        throw 1;
    heavy<<<1, team>>>(p, 1);
}
X
    cat >a.cu <<'X'
#include <library.h>
void too_large(float *p) { for_teams(p, 1024); }
void open(float *p, int team) { for_teams(p, team); }
void falls_back(float *p) { try { for_teams(p, 1000); } catch (int) {} }
X
    manifest 'rules: {unlisted: off}'
    either_compiler_gives sm_86 a.cu '[.findings[] | [.rule, .line]], any(.kernels[].launches[].ceilings[]?; .of == "team")' \
        $'[["registers",2]]\ntrue' says "a.cu:2: warning: 'heavy' cannot launch"
}

@test "a team that a library always throws out is judged, and a launch after any other throw is not made" {
    skip_math_headers
    library <<'X'
template <int N> __global__ void k(float *p) { *p = N; }
struct Policy {
    int team, width;
    Policy(int team, int width) : team(team), width(width) {
        if (team > 1024) throw 1;
        if (width > 4096) throw 2;
    }
};
template <int N> void for_teams(float *p, Policy policy) { k<N><<<1, dim3(1, policy.team), policy.width * 64>>>(p); }
X
    cat >a.cu <<'X'
#include <library.h>
void too_large(float *p) { for_teams<1>(p, Policy(2048, 1)); }
void too_wide(float *p) { for_teams<2>(p, Policy(32, 5000)); }
void caught(float *p) { try { for_teams<3>(p, Policy(2048, 1)); } catch (int) { for_teams<3>(p, Policy(32, 1)); } }
void own_check(float *p) { int team = 2048; if (team > 1024) throw 1; for_teams<4>(p, Policy(team, 1)); }
X
    either_compiler_gives sm_86 a.cu '[.findings[] | [.rule, .line]]' '[["block-size",2]]' says "a.cu:2: warning: 'k<1>' cannot launch"
}

@test "a search that starts from the kernel's limit, kept in a table by device, is proved" {
    library <<X
#include <map>
$(<"$DATA/heavy.cu")
bool is_better(int size);
inline const cudaFuncAttributes &attributes_on(int device) {
    static std::map<int, cudaFuncAttributes> table;
    if (table.find(device) == table.end()) {
        cudaFuncAttributes found;
        cudaFuncGetAttributes(&found, heavy);
        table.emplace(device, found);
    }
    return table[device];
}
inline void for_range(float *p, int device) {
    int best = 0;
    for (int size = attributes_on(device).maxThreadsPerBlock; size > 0; size -= 32)
        if (is_better(size)) best = size;
    heavy<<<1, best>>>(p, 1);
}
X
    printf '%s\n' '#include <library.h>' 'void go(float *p, int device) { for_range(p, device); }' >a.cu
    either_compiler_gives sm_86 a.cu "$OUTCOMES" '["proved"]' says_nothing
}

@test "the user's own check, or a library's test of which GPU it has, still keeps a launch from failing" {
    skip_math_headers
    library <<'X'
__global__ void k(float *p) { *p = 1; }
inline void start(float *p, int bytes) { k<<<1, 32, bytes>>>(p); }
inline void on_hopper(float *p, const cudaDeviceProp &device) { if (device.major < 9) throw 1; start(p, 100000); }
X
    cat >a.cu <<'X'
#include <library.h>
void go(float *p, const cudaDeviceProp &device) { if (device.sharedMemPerBlock < 100000) throw 1; start(p, 100000); }
void newest(float *p, const cudaDeviceProp &device) { on_hopper(p, device); }
X
    manifest 'targets: [sm_86]'
    either_compiler_gives sm_86 a.cu '.findings' '[]' says_nothing
}

@test "a search for a block that only goes down from the limit is proved, and one that may go up is not" {
    skip_math_headers
    cat >a.cu <<'X'
__global__ void k(float *p) { *p = 1; }
bool is_better(int size);
void down(float *p, const cudaDeviceProp &device) {
    int best = 0;
    for (int size = device.maxThreadsPerBlock; size > 0; size -= 32)
        if (is_better(size)) best = size;
    k<<<1, best>>>(p);
}
void halved(float *p) {
    unsigned size = 1024;
    while (is_better(size)) size >>= 1;
    k<<<1, size>>>(p);
}
void up_at_last(float *p) {
    int size = 1024;
    for (int turn = 0; is_better(size); turn++) size = turn < 1000 ? size - 1 : size + 1;
    k<<<1, size>>>(p);
}
void handed_down(float *p) {
    int a = 1024, b = 512, c = 512;
    for (int turn = 0; is_better(a); turn++) { c = b; b = a; a = turn < 1000 ? a : 4096; }
    k<<<1, c>>>(p);
}
void below_zero(float *p) {
    unsigned size = 1024;
    while (is_better(size)) size -= 32;
    k<<<1, size < 5000 ? 32 : 2048>>>(p);
}
X
    either_compiler_gives sm_86 a.cu '[.kernels[].launches[] | [.line, .outcome == "proved"]] | group_by(.[0]) | map(all(.[1]))' \
        '[true,true,false,false,false]' true
}

@test "an opt-in counts behind a flag for the device, and before a status that the user checks" {
    skip_math_headers
    library <<'X'
template <int N> __global__ void k(float *p) { *p = N; }
inline int prepare_once() {
    static thread_local int prepared_for = -1;
    int device;
    cudaGetDevice(&device);
    if (device == prepared_for) return 0;
    cudaFuncSetAttribute(k<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    prepared_for = device;
    return 0;
}
inline int initialize(void *workspace) {
    if (!workspace) return 1;
    return cudaFuncSetAttribute(k<2>, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536) ? 2 : 0;
}
X
    cat >a.cu <<'X'
#include <library.h>
void flagged(float *p) { prepare_once(); k<1><<<1, 32, 65536>>>(p); }
void checked(float *p, void *workspace) { if (initialize(workspace)) throw 1; k<2><<<1, 32, 65536>>>(p); }
X
    either_compiler_gives sm_86 a.cu "$OUTCOMES" '["proved"]' says_nothing
}

@test "what a header's templates do with a query does not make each of their fields describe the GPU" {
    skip_math_headers
    cat >coord.h <<'X'
template <int N> struct Coord { int idx[N]; Coord(int value) { idx[0] = value; } };
inline int count() { int sms; cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0); return sms; }
template <int N> Coord<N> tiles() { return Coord<N>(count()); }
inline dim3 persistent() { dim3 grid; grid.y = count(); return grid; }
X
    cat >a.cu <<'X'
#include "coord.h"
__global__ void k(float *p) { *p = 1; }
void go(float *p, const Coord<1> &size, const dim3 &shape) { k<<<dim3(1, size.idx[0], shape.y), 32>>>(p); }
X
    either_compiler_gives sm_86 a.cu '[.kernels[].launches[].ceilings[].of]' '["size.idx[0]","shape.y"]' says_nothing
}

@test "a function in an unnamed namespace has only the file's own callers" {
    skip_math_headers
    cat >a.cu <<'X'
__global__ void k(float *p) { *p = 1; }
namespace { int blocks = 4; void start(float *p, int n) { k<<<blocks, n>>>(p); } }
void go(float *p) { start(p, 64); }
X
    either_compiler_gives sm_86 a.cu '[.kernels[].launches[] | [.outcome, .grid[0], .block[0]]]' '[["proved",4,64]]' says_nothing
}

@test "a field of what another file returns is stated once for all calls" {
    skip_math_headers
    cat >a.cu <<'X'
__global__ void k(float *p) { *p = 1; }
dim3 grid_for(size_t n);
void direct(float *p, size_t n) { k<<<grid_for(n), 512>>>(p); }
void kept(float *p, size_t n) { const dim3 grid = grid_for(2 * n); k<<<grid, 512>>>(p); }
X
    either_compiler_gives sm_86 a.cu "$OUTCOMES" '["ceiling"]' says_nothing
    manifest 'inputs:' '  grid_for().y: 1..65535' '  grid_for().z: 1'
    either_compiler_gives sm_86 a.cu "$OUTCOMES" '["proved"]' says_nothing
}

@test "tuples, arrays, square roots and the occupancy calls keep a launch's figures" {
    cat >a.cu <<'X'
#include <array>
#include <cmath>
#include <tuple>
__global__ void k(float *p) { *p = 1; }
struct NoBytes { __host__ __device__ int operator()(int) const { return 0; } };
static std::tuple<dim3, dim3> shape(int rows) { return std::make_tuple(dim3(rows), dim3(32)); }
void moved(float *p, int rows) { auto made = shape(rows); auto kept = std::move(made); k<<<std::get<0>(kept), std::get<1>(kept)>>>(p); }
void chosen(float *p, int level) { static const std::array<int, 2> sizes{{256, 1024}}; k<<<1, sizes.at(level)>>>(p); }
void folded(float *p, int n) { if (n > 0) k<<<dim3(1, ceil(sqrt(n))), 512>>>(p); }
void suggested(float *p) {
    int grid, block;
    size_t bytes;
    cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, k, NoBytes());
    cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, k, 4, block);
    k<<<grid, block, bytes>>>(p);
}
void rooted(float *p, int n) { k<<<1, (int)sqrt(n)>>>(p); }
X
    either_compiler_gives sm_86 a.cu '[.kernels[].launches[] | select(.outcome != "proved") | [.line, .ceilings[0].most]]' \
        '[[17,1050624]]' says_nothing
}

@test "a cluster that is a formula is proved, refuted or bounded" {
    cat >a.cu <<'X'
#include <cstring>
template <int N> __global__ void k(float *p) { *p = N; }
template <int N> void start(float *p, int blocks, int size) {
    cudaLaunchAttribute attribute;
    cudaLaunchConfig_t config;
    memset(&config, 0, sizeof config);
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim = {unsigned(size), 1, 1};
    config.gridDim = blocks, config.blockDim = 32, config.attrs = &attribute, config.numAttrs = 1;
    cudaLaunchKernelEx(&config, k<N>, p);
}
void fits(float *p, int n, bool pairs) { start<1>(p, (pairs ? 2 : 4) * n, pairs ? 2 : 4); }
void capped(float *p, int n) { start<2>(p, 4 * min(n, 16), min(n, 16)); }
void open(float *p, int n) { start<3>(p, 4 * n, n); }
void uneven(float *p, int n, bool pairs) { start<4>(p, n, pairs ? 2 : 1); }
X
    either_compiler_gives sm_90 a.cu '[.kernels[].launches[] | [.outcome, .ceilings[]?.most]]' \
        '[["proved"],["fails"],["ceiling",8],["unchecked"]]' says "'k<2>' cannot launch on sm_90 once n is 9 or more"
}
