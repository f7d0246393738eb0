#!/usr/bin/env bash
# Usage: GUARD=program TEST_TRACE=program seeds.sh FOLDER TARGET. Fills the folder with inputs from which that fuzzer starts.
set -euo pipefail
data=$(cd "$(dirname "$0")/../data" && pwd)
cd "$1"

write_source() {
    cat >seed.cu <<'EOF'
namespace { template <class T, int N> __global__ void __launch_bounds__(N) tile(T *p, int n) {
  __shared__ T s[N]; volatile T local[8]; local[n] = s[threadIdx.x] = *p; __syncthreads(); *p = s[n] + local[1];
} }
static __global__ void plain(float *p) { *p = 1; }
void start(float *p, int n) { tile<float, 64><<<n, 64, 16>>>(p, n); plain<<<1, dim3(8, 8)>>>(p); }
EOF
}

seed_fatbin() {
    write_source
    nvcc -arch=sm_90 -c seed.cu -o object.o
    nvcc -arch=sm_80 -dc seed.cu -o relocatable.o
    nvcc -arch=sm_90a -fatbin -Xfatbin -compress-all -maxrregcount=32 seed.cu -o packed.fatbin
    nvcc -arch=sm_80 -ptx seed.cu -o text.ptx
    ar rcs archive.a relocatable.o packed.fatbin
    ar rcsT thin.a relocatable.o object.o
}

seed_cubin() {
    write_source
    nvcc -arch=sm_80 -cubin -rdc=true seed.cu -o relocatable.cubin
    nvcc -arch=sm_90a -cubin seed.cu -o final.cubin
    echo '__global__ void parent(float *p) { plain<<<1, 1>>>(p); }' >>seed.cu
    nvcc -arch=sm_90 -cubin -rdc=true seed.cu -o launching.cubin
}

seed_infer() {
    write_source
    printf '%s\n' 'void f(int n) { dim3 b(8, 8); (__cudaPushCallConfiguration(n, n > 5 ? 64 : 32)) ? (void)0 : k<3>(b); }' >host.ii
    find "$data/../trace" -name '*.cu' -size -4 -exec cp {} . \;
}

# What the host compilers make of the cases in tests/trace, one function to a seed, since a fuzzer's speed falls
# with the size of its inputs. The fuzzer takes GCC's dump and its assembly with a NUL between.
seed_ir() {
    local seeds=$PWD
    (cd "$data/../.." && NVCC_GUARD_DUMP=$seeds/stages "$TEST_TRACE" tests/trace/{paths,derived_table,calls,small_steps}.cu)
    "$data/../fuzz/split-ir.py" stages/*.ssa stages/*.ll
    rm -r stages
}

seed_log() {
    cp "$data"/logs/*.log .
}

seed_manifest() {
    cat >every-key.yaml <<'EOF'
version: 1
mode: strict
infer: never
targets: [sm_86, 8.9, H100, {arch: sm_90, sms: 132, memory: 80 GiB}]
constants: {TILE: 32, C: {one_of: [768, 4096]}}
inputs: {rows: 1..C, cc: device.major * 100, n: {one_of: [rows, 4..8]}}
ignore: ["vendor::*"]
coverage: at-risk
headroom: 5%
rules: {stale-entry: error}
x-usual: &usual {block: 32x25, opt_in: true}
kernels:
  - {<<: *usual, name: "gemm<$T, $M, _, ...>", dynamic_smem: M * TILE * sizeof(T), max_registers: 128}
  - name: render
    file: "*/backward.cu"
    optional: true
    min_occupancy: 50%
    launches:
      - {label: wide, block: [32, 32], grid: [C, 4096], only: ">=sm_80"}
      - {block: launch_bounds, cluster: [16], non_portable_cluster: true, cooperative: true}
EOF
    printf 'include: [more.yaml]\nconstants: {A: B + 1}\n\fconstants: {B: 2}\nkernels: [{name: k, block: A}]\n' >including.yaml
}

# shellcheck disable=SC2016 # the dollar signs are captures
seed_pattern() {
    printf '%s\n' 'gemm<$T, $M, ...>' _Z4gemmIfLi64ELb1EEvPT_ >captures
    printf '%s\n' 'void a::*::k<_, float*, 32u>(int)' 'a::(anonymous namespace)::b::k<(E)1, float*, 32>' >wild
    printf '%s\n' '_Z*' __nv_static_4__abc__ZN12_GLOBAL__N_13CUB_11kEv >symbol
}

seed_formulas() {
    cat >capped.json <<'EOF'
{"terms": [0, 1, -1, ["input", "s32", false, "n", 1], ["fact", "kernel.numRegs"], 1024, ["min", 3, 5], ["wrap", "u32", 6],
  ["input", "s64", false, "a.rows", 2], ["+", 8, 4], ["fit", "s64", 9], ["/", 10, 6], ["<", 0, 3], ["lost", "u8", false], ["*", 7, 13],
  ["input", "i0", true, "cc", 3], ["==", 15, 5], ["if", 16, 14, 2], ["blocks_per_sm", 7, 14], ["unsigned", -2], ["&", 8, 19], ["<<", 1, 13], ["%", 3, 21]],
 "when": 12, "assumed": 1, "grid": [18, 11, 20], "block": [7, 1, 22], "dynamic_smem": 14, "cluster": [0, 0, 0], "opt_in": 17,
 "locals": [["threads", 6]]}
EOF
}

seed_results() {
    cat >joined.json <<'EOF'
{"version": 1, "findings": [], "summary": [],
 "kernels": [{"name": "k", "symbol": "k", "input": "a.o", "source": "a.cu", "arch": "sm_90", "target": "sm_90", "target_arch": 90,
  "basis": "final", "registers": 72, "static_smem": 0, "stack": 0, "cluster_dims": 0, "required_block": 0, "max_threads": 896,
  "internal": false, "device_launched": true,
  "launches": [{"origin": "source", "file": "a.cu", "line": 2, "verdict": "unchecked", "outcome": "unchecked", "loss": {"reason": "unread"},
   "why": [{"reason": "call", "file": "a.cu", "line": 1, "detail": "f", "figures": ["block", "grid"]}]}]}],
 "sources": [{"file": "a.cu", "input": "a.o", "reading": "skipped"}, {"file": "b.cu", "input": "b.o", "reading": "failed", "problem": "p"}],
 "launches_without_kernel": [{"symbol": "k", "file": "b.cu", "line": 3, "cluster": [16, 1, 1], "formulas": {"id": "f"}},
  {"symbol": "j", "block": [1, 1, 1], "why": [{"reason": "no-kernel"}]}, {"loss": {"reason": "too-large", "line": 7}}],
 "formulas": [{"id": "f", "terms": [0, 1, -1, 65536, ["lost", "u32", false, {"reason": "loop", "file": "b.cu", "line": 2, "detail": "i"}]],
  "when": 1, "assumed": 1, "grid": [1, 1, 1], "block": [4, 1, 1], "dynamic_smem": 3, "cluster": [0, 0, 0], "opt_in": 2, "locals": [["t", 4]]}]}
EOF
}

seed_expression() {
    printf '%s\n' 'if(N > 16 && !U, round_up(C, 32) * sizeof(T), min(1 << 4, 0x10) % 3)' '1.5 KiB / -2' 'unsigned long' >calls
    printf '%s\n' 'dim3(launch_bounds, runtime, T)' 32x25 12 >dimensions
}

"seed_$2"
