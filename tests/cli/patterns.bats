#!/usr/bin/env bats
# The manifest's names, expressions and includes, against kernels that the real nvcc built.
load helpers
skip_math_headers

setup_file() {
    mkdir "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    cat >gemm.cu <<'END'
// A kernel in CUB's namespace, whose name differs by toolkit. CUB's own would take seconds to compile.
#include <cub/util_namespace.cuh>
CUB_NAMESPACE_BEGIN
template <typename T> __global__ void EmptyKernel() {}
CUB_NAMESPACE_END
void *use_library() { return reinterpret_cast<void *>(cub::EmptyKernel<void>); }

namespace {
template <typename T, int BM, unsigned BN, bool TRANSPOSED> __global__ void gemm(T *p) {
  extern __shared__ char tile[];
  p[threadIdx.x] = reinterpret_cast<T *>(tile)[BM + BN + TRANSPOSED];
}
}

void run(float *f, double *d, float4 *v) {
  gemm<float, 64, 64, false><<<1, 64, 16384>>>(f);
  gemm<double, 64, 128, true><<<1, 128, 49152>>>(d);
  gemm<float4, 128, 128, false><<<1, 256, 131072>>>(v);
}
END
    cat >kernels.cu <<'END'
namespace image { template <int R> __global__ void blur(float *p) { p[threadIdx.x] = R; } }
namespace audio { __global__ void blur(float *p) { p[threadIdx.x] = 2; } }
template <typename T> __global__ void fill(T *p) { p[threadIdx.x] = T(); }
__global__ void __launch_bounds__(192) bounded(float *p) { p[threadIdx.x] = 3; }
extern "C" __global__ void saxpy(float *p) { p[threadIdx.x] *= 4; }
template __global__ void image::blur<1>(float *);
template __global__ void image::blur<3>(float *);
template __global__ void image::blur<5>(float *);
template __global__ void image::blur<7>(float *);
template __global__ void fill<float>(float *);
template __global__ void fill<float *>(float **);
END
    nvcc -arch=sm_80 -c kernels.cu
}

setup() {
    enter_project
    cp "$BATS_FILE_TMPDIR"/{gemm.cu,kernels.cu,kernels.o} .
}

# matches NAME KERNELS: an entry of that name gives a launch to exactly these kernels.
matches() {
    manifest "kernels: [{name: '$1', block: 32}]"
    run -0 nvcc-guard check --format json kernels.o
    json_is '[.kernels[] | select(.launches != []) | .name] | sort | join(" ")' "\"$2\""
}

# evaluates EXPRESSION VALUE
evaluates() {
    manifest 'constants: {TILE: 32, AREA: TILE * TILE}' "kernels: [{name: saxpy, block: 32, dynamic_smem: '$1'}]"
    run -0 nvcc-guard check --format json kernels.o
    json_is '[.kernels[].launches[].dynamic_smem]' "[$2]"
}

# refused PLACE CAUSE: the manifest is a mistake.
refused() {
    run -2 timeout 60 nvcc-guard check kernels.o
    says "$1"
    says "$2"
}

gemm_manifest() {
    # shellcheck disable=SC2016 # the captures are the manifest's
    manifest 'constants: {TILE: 32}' 'coverage: all' 'mode: strict' 'kernels:' \
        '  - name: "gemm<$T, $BM, $BN, ...>"' \
        '    block: BM * BN / 64' \
        '    dynamic_smem: (BM + BN) * TILE * sizeof(T)' "$@"
}

# The entry alone lists every kernel but CUB's, and without its opt-in only the largest fails.
gemm_is_covered_in() {
    run -0 nvcc-guard check --format json "$1"
    json_is '.findings' '[]'
    json_is '[.kernels[] | select(.ignored | not) | .launches[] | [.block[0], .dynamic_smem, .verdict]] | sort' \
        '[[64,16384,"fits"],[128,49152,"fits"],[256,131072,"fits"]]'
    json_is '[.kernels[] | select(.ignored) | .name | test("^(cub|thrust)::")] | unique' '[true]'
    gemm_manifest
    run -1 nvcc-guard check --format json "$1"
    json_is '[.findings[] | [.rule, .line, (.kernel | test("gemm<float4, 128, 128u?, false>"))]]' \
        '[["shared-memory",5,true]]'
}

@test "one entry covers every instantiation, in a file that has a kernel of CUB's" {
    use_default_dialect
    gemm_manifest '    opt_in: true'
    run -0 nvcc-guard -arch=sm_80 -c gemm.cu --guard-targets=built
    [ -z "$output" ]
    gemm_is_covered_in gemm.o
}

# bats test_tags=toolkit
@test "the same entry covers them under -rdc" {
    use_default_dialect
    gemm_manifest '    opt_in: true'
    run -0 nvcc-guard -arch=sm_80 -dc gemm.cu
    [ -z "$output" ]
    run -0 nvcc-guard -arch=sm_80 -dlink gemm.o -o linked.o --guard-targets=built
    [ -z "$output" ]
    gemm_is_covered_in linked.o
    run -1 nvcc-guard -arch=sm_80 -dlink gemm.o -o linked.o
    says '[shared-memory]'
}

# bats test_tags=toolkit
@test "a name matches every namespace and instantiation unless it says otherwise" {
    local all='image::blur<1> image::blur<3> image::blur<5> image::blur<7>'
    matches blur "audio::blur $all"
    matches image::blur "$all"
    matches 'blur<_>' "$all"
    matches 'blur<...>' "$all"
    matches 'blur< 5u >' 'image::blur<5>'
    matches 'audio::*' audio::blur
    matches 's*y' saxpy
    matches _Z7boundedPf bounded
    matches 'fill<float>' 'fill<float>'
    matches 'fill<float *>' 'fill<float*>'
    matches 'fill<float\*>' 'fill<float*>'
}

@test "expressions follow C, with constants, units and sizeof" {
    evaluates '2 + 3 * 4 - 10 / 3 % 2' 13
    evaluates 'AREA + (1 << 4)' 1040
    evaluates '1.5 KiB' 1536
    evaluates 'if(TILE >= 32 && AREA != 0, 7, 1 / 0)' 7
    evaluates 'min(9, TILE) + max(1, 2, 3) + round_up(33, TILE)' 76
    evaluates 'sizeof(float3) + sizeof(__half) + sizeof(unsigned long long)' 22
}

@test "file tells kernels of one name apart, and is unchecked where the path is unknown" {
    mkdir ops
    echo 'static __global__ void step(int *p) { *p = 1; } void go(int *p) { step<<<1, 1>>>(p); }' |
        tee ops/forward.cu >ops/backward.cu
    manifest 'kernels:' '  - {name: step, file: forward.cu, block: 256}' \
        '  - {name: step, file: "*/backward.cu", block: 2048}'
    run -0 nvcc-guard -arch=sm_80 -c ops/forward.cu
    [ -z "$output" ]
    run -1 nvcc-guard -arch=sm_80 -c ops/backward.cu
    says 'nvcc-guard.yaml:3:'
    run -0 nvcc-guard check --format json forward.o
    json_is '[.kernels[].launches[].verdict, .findings[].rule] | unique' '["unchecked"]'
}

@test "includes are relative to their manifest, and the including file wins" {
    mkdir -p lib/deep
    manifest 'include: [lib/guard.yaml, lib/deep/more.yaml]' 'targets: sm_86' 'constants: {SHARED: 96}'
    printf '%s\n' 'include: deep/more.yaml' 'targets: sm_80' 'kernels: [{name: bounded, block: SHARED}]' >lib/guard.yaml
    printf '%s\n' 'kernels:' '  - {name: saxpy, block: 2048}' >lib/deep/more.yaml
    run -1 nvcc-guard check --format json kernels.o
    json_is '[.kernels[].launches[] | [.file, .block[0]]]' '[["lib/guard.yaml",96],["lib/deep/more.yaml",2048]]'
    json_is '[.findings[] | [.target, .file, .line]]' '[["sm_86","lib/deep/more.yaml",2]]'
}

@test "instantiations that fail in one way are one message, and JSON has them all" {
    manifest 'kernels: [{name: image::blur, block: 2048}]'
    run -1 nvcc-guard check kernels.o
    [ "$(grep -c '\[block-size\]' <<<"$output")" = 1 ]
    says '3 more instantiations'
    run -1 nvcc-guard -arch=sm_80 -c kernels.cu -o again.o
    [ "$(grep -c '\[block-size\]' <<<"$output")" = 1 ]
    says '3 more instantiations'
    run -1 nvcc-guard check --format json kernels.o
    json_is '[.findings[].kernel]' '["image::blur<1>","image::blur<3>","image::blur<5>","image::blur<7>"]'
}

@test "a mistyped name is a stale entry, with the nearest kernel" {
    manifest 'kernels:' '  - {name: saxyp, block: 256}' '  - {name: elsewhere, block: 256}' \
        '  - {name: absent, block: 256, optional: true}'
    run -0 nvcc-guard check --format json kernels.o
    json_is '[.findings[] | [.rule, .severity, .line]]' '[["stale-entry","warning",2],["stale-entry","warning",3]]'
    says "the nearest is 'saxpy'"
    # One compile sees only its own file, so it speaks only of the near miss.
    echo 'rules: {stale-entry: error}' >>nvcc-guard.yaml
    run -1 nvcc-guard -arch=sm_80 -c kernels.cu
    says "the nearest is 'saxpy'"
    never_says elsewhere
}

@test "an include loop or a missing include is status 2, with the file and line" {
    manifest 'include: other.yaml'
    refused nvcc-guard.yaml:1: 'no such file'
    printf '%s\n' '# back again' 'include: nvcc-guard.yaml' >other.yaml
    refused other.yaml:2: 'include loop'
}

@test "overflow, division by zero and an unknown name are status 2, with the file and line" {
    manifest 'kernels:' '  - {name: saxpy, block: 4 GiB * 4 GiB}'
    refused nvcc-guard.yaml:2: overflow
    manifest 'kernels:' '  - {name: saxpy, block: 1 / (2 - 2)}'
    refused nvcc-guard.yaml:2: 'division by zero'
    manifest 'kernels:' '  - {name: saxpy, block: TILE}'
    refused nvcc-guard.yaml:2: "unknown name 'TILE'"
    manifest 'constants:' '  A: B' '  B: A'
    refused nvcc-guard.yaml: 'defined by itself'
}

@test "a fault in one instantiation is status 2, names it, and leaves no output" {
    # shellcheck disable=SC2016 # the capture is the manifest's
    manifest 'kernels:' '  - name: "blur<$R>"' '    block: 32 + 32 / (R - 5)'
    refused nvcc-guard.yaml:3: "division by zero, for 'image::blur<5>'"
    run -2 nvcc-guard -arch=sm_80 -c kernels.cu -o again.o
    [ ! -e again.o ]
}

@test "more than 4096 combinations of one_of are status 2" {
    local sizes
    sizes="{one_of: [$(seq -s, 64)]}"
    manifest 'kernels:' "  - {name: saxpy, block: $sizes, grid: $sizes}"
    run -0 nvcc-guard check --format json kernels.o
    json_is '[.kernels[].launches[]] | length' 4096
    manifest 'kernels:' "  - {name: saxpy, block: $sizes, grid: $sizes, dynamic_smem: {one_of: [0, 1]}}"
    refused nvcc-guard.yaml:2: 'limit of 4096 combinations'
}

@test "a pattern of many stars does not hang on a long name" {
    local name
    name=$(printf 'a%.0s' {1..2000})
    printf '%s\n' "ptxas info    : Compiling entry function '$name' for 'sm_80'" \
        'ptxas info    : Used 8 registers' >build.log
    manifest "kernels: [{name: '$(printf '*a%.0s' {1..200})*b', block: 2048}]"
    run -0 timeout 60 nvcc-guard check build.log
    says '[stale-entry]'
}
