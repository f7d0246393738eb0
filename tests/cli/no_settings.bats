#!/usr/bin/env bats
# What a build with no manifest and no settings is told.
load helpers
skip_math_headers

KERNEL='__global__ void k(float *p) { extern __shared__ float s[]; s[threadIdx.x] = *p; __syncthreads(); *p = s[1]; }'

# A launch that an A100 runs, and an RTX 3090 does not.
write_large_launch() {
    printf '%s\n' "$KERNEL" 'void go(float *p) {' \
        '    cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 140000);' \
        "    k<<<1, 32, 140000>>>(p); ${1-}" '}' >a.cu
}

# bats test_tags=toolkit
@test "a block that no GPU runs is a warning, also where nvcc keeps no host code" {
    printf '%s\n' '__global__ void k() {}' 'void go() { k<<<1, 2048>>>(); }' >a.cu
    run -0 nvcc-guard -c a.cu
    says "a.cu:2: warning: 'k' cannot launch"
    run -0 nvcc-guard -c a.cu -objtemp
    says "[block-size]"
    run -0 nvcc-guard --guard-infer=never -c a.cu
    says_nothing
}

@test "all but a failure goes only into the results, and a strict build passes" {
    printf '%s\n' '__global__ void k() {}' 'void keep(void (*)());' 'void go(int rows) { k<<<dim3(1, rows), 32>>>(); keep(k); }' \
        'void any(void (*kernel)(), int n) { kernel<<<1, n>>>(); }' >a.cu
    run -0 nvcc-guard --guard-mode=strict --guard-save=saved -c a.cu
    says_nothing
    run -0 nvcc-guard check --mode strict --format json saved
    json_is '[.kernels[0].launches[] | .ceilings[0].most // .why[0].detail]' '[65535,"keep"]'
}

@test "a file with no launch starts no second program" {
    echo '__global__ void k() {}' >a.cu
    NVCC_GUARD_DUMP=dump run -0 nvcc-guard --guard-save=saved -c a.cu
    [[ ! -e dump ]]
    run -0 nvcc-guard check --format summary saved
    never_says always
}

# bats test_tags=toolkit
@test "a smaller GPU that would load the same code is advice, once" {
    write_large_launch 'k<<<1, 32, 130000>>>(p);'
    echo 'void again(float *p) { k<<<1, 64, 120000>>>(p); }' >>a.cu
    run -0 nvcc-guard --guard-mode=strict --guard-save=saved -arch=sm_80 -c a.cu
    says "a.cu:4: warning: 'k' cannot launch on RTX 3090 (sm_86), RTX 4090 (sm_89)"
    says "which would load its sm_80 code: too much shared memory [portability]"
    [[ $(grep -c 'warning:' <<<"$output") == 1 ]]
    run -0 nvcc-guard check --mode strict --format json saved
    json_is '[.findings[] | [.rule, .advice]], .summary[0].failing' $'[["portability",true]]\n0'
    run -0 nvcc-guard check --targets A100 --format json saved
    json_is .findings '[]'
    manifest 'rules: {portability: warning}'
    run -1 nvcc-guard check --mode strict saved
}

@test "naming the targets silences it, and so does code that no such GPU loads" {
    write_large_launch
    run -0 nvcc-guard --guard-targets=built -arch=sm_80 -c a.cu
    says_nothing
    run -0 nvcc-guard -gencode arch=compute_90,code=sm_90 -c a.cu
    says_nothing
    write_large_launch '// nvcc-guard: ignore[portability] only for the A100'
    run -0 nvcc-guard -arch=sm_80 -c a.cu
    says_nothing
}

@test "a program that asks the GPU first is portable" {
    printf '%s\n' "$KERNEL" 'void go(float *p) {' 'int most;' \
        'cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);' 'if (most < 140000) return;' \
        'cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 140000);' 'k<<<1, 32, 140000>>>(p); }' >a.cu
    run -0 nvcc-guard -arch=sm_80 -c a.cu
    says_nothing
}

@test "with no .git, paths are from the CI job's workspace" {
    rmdir .git
    mkdir src build
    printf '%s\n' '__global__ void k() {}' 'void go() { k<<<1, 2048>>>(); }' >src/a.cu
    CI_PROJECT_DIR=$PWD run -0 env -C build nvcc-guard -c ../src/a.cu
    [[ $output == "src/a.cu:2: "* ]]
}

@test "a relocatable kernel and its link are one kernel in the last line" {
    printf '%s\n' '__global__ void k() {}' 'void go() { k<<<1, 32>>>(); }' >a.cu
    nvcc-guard --guard-save=saved -dc a.cu
    nvcc-guard --guard-save=saved -dlink a.o -o linked.o
    run -0 nvcc-guard check saved
    [[ ${lines[-1]} == "1 kernel, 1 launch: "* ]]
}
