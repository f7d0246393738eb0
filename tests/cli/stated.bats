#!/usr/bin/env bats
# What the manifest's inputs and figures do to the launches of several files. tests/unit/test_proof.c has the rules,
# row by row.
load helpers
skip_math_headers

setup_file() {
    mkdir -p "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    cat >k.cuh <<'END'
static __global__ void copy(float *p) { *p = 1; }
namespace { __global__ void unnamed(float *p) { *p = 2; } }
END
    cat >a.cu <<'END'
#include "k.cuh"
void small(float *p, int n) { copy<<<1, n>>>(p); unnamed<<<1, 32>>>(p); }
END
    cat >b.cu <<'END'
#include "k.cuh"
static __global__ void scale(float *p) { *p = 3; }
static __global__ void handed(float *p) { *p = 4; }
template <int N> __global__ void exported(float *p) { *p = N; }
template __global__ void exported<1>(float *);
void wide(float *p, int rows) { int n = rows < 2048 ? rows : 2048; scale<<<1, n>>>(p); }
const void *hand_over() { return (const void *)handed; }
END
    XDG_CACHE_HOME=$PWD/cache nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c a.cu b.cu
}

setup() {
    enter_project
    cp -r "$BATS_FILE_TMPDIR/saved" .
}

NOT_LAUNCHED='[.kernels[] | select(.not_launched) | "\(.source) \(.name | sub(".*::"; ""))"] | sort'

# bats test_tags=toolkit
@test "a copy that its own file does not launch is not launched, unless something else can launch it" {
    run -0 nvcc-guard check --format json saved
    json_is "$NOT_LAUNCHED" '["b.cu copy","b.cu unnamed"]'
    manifest 'coverage: complete' 'rules: {block-size: off}' 'kernels: [{name: copy, block: 64}, {name: unnamed, grid: 1}]'
    run -1 nvcc-guard check --format json saved
    json_is "$NOT_LAUNCHED" '["b.cu copy","b.cu unnamed"]'
    json_is '[.findings[].kernel] | sort' '["exported<1>","handed"]'
}

@test "an input that replaces another file's local is advice, and the summary shows what it reached" {
    manifest 'mode: strict' 'inputs: {n: 1..most, most: 100, rows: 1..4096}'
    run -0 nvcc-guard check --format summary saved
    says "nvcc-guard.yaml:2:10: warning: the input 'n' hides a failure of 'scale' on sm_80"
    says 'b.cu:6 fails once rows is 1,025 or more [block-size]'
    says "'n' (nvcc-guard.yaml:2) reaches 'scale' at b.cu:6 (in place of a local), 'copy' at a.cu:2"
    says "'most' (nvcc-guard.yaml:2) reaches 'copy' at a.cu:2, 'scale' at b.cu:6"
    run -0 nvcc-guard check --format json saved
    json_is '[.stated_inputs[] | select(.name == "n") | [.kernel, .line, .replaces_local]]' '[["scale",6,true],["copy",2,null]]'
    json_is '[.findings[] | [.rule, .advice]]' '[["stale-entry",true]]'
    manifest 'mode: strict' 'inputs: {n: 1..100}' 'rules: {stale-entry: warning}'
    run -1 nvcc-guard check saved
    manifest 'kernels: [{name: copy, inputs: {n: 1..100}}]'
    run -0 nvcc-guard check --format json saved
    json_is '[.findings[] | [.rule, .kernel]]' '[["block-size","scale"]]'
}
