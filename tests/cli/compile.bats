#!/usr/bin/env bats
# The wrapper's main job: findings, statuses, settings, and mistakes in the manifest.
load helpers
skip_math_headers

setup() {
    enter_project
    cp "$DATA/heavy.cu" .
}

too_large() {
    manifest "$@" 'kernels:' '  - name: heavy' '    block: 32x32'
}

compile() {
    nvcc-guard -arch=sm_80 -cubin heavy.cu "$@"
}

@test "a launch that cannot run fails with its place, arithmetic, CUDA error and fixes, and leaves no output" {
    too_large
    run -1 --separate-stderr nvcc-guard -arch=sm_80 -c heavy.cu
    [ -z "$output" ]
    output=${stderr:?}
    says "nvcc-guard.yaml:2:5: error: 'heavy' cannot launch on sm_80: too many registers [registers]"
    says 'block 32x32 is 1024 threads at 128 registers each: 131,072 registers, and a block may have 65,536'
    says '"too many resources requested for launch"'
    says 'help: use at most 512 threads per block'
    says 'help: or cap it at 64 registers'
    never_says ptxas
    [ ! -e heavy.o ]
}

@test "the suggested block builds in silence, and verbose shows the table" {
    manifest 'kernels: [{name: heavy, block: 512}]'
    run -0 compile
    [ -z "$output" ]
    [ -s heavy.cubin ]
    run -0 compile --guard-verbose=1
    [[ $output =~ heavy\ +sm_80\ +128\ +0\ +[0-9]+\ +512\ +fits ]]
}

@test "a flag beats the environment, which beats the manifest" {
    too_large 'mode: warn'
    run -0 compile
    says 'warning: '
    NVCC_GUARD_MODE=enforce run -1 compile
    NVCC_GUARD_MODE=enforce run -0 compile --guard-mode=off
    [ -z "$output" ]
}

@test "a kernel at risk with no launch is a warning, which fails only in strict mode" {
    run -0 compile
    says "heavy.cu: warning: no launch is known for 'heavy' on sm_80"
    never_says light
    run -1 compile --guard-mode=strict
    [ ! -e heavy.cubin ]
}

@test "an architecture newer than the table is unchecked, and not fatal" {
    too_large 'targets: sm_990'
    run -0 nvcc-guard -arch=sm_80 -c heavy.cu
    says 'kernels are unchecked on sm_990'
    run -0 nvcc-guard check heavy.o --format json
    json_is '[.kernels[].launches[].verdict]' '["unchecked"]'
}

@test "a mistake in the manifest stops the compile before nvcc, loses nothing, and leaves nothing up to date" {
    manifest 'kernels:' '  - name: heavy' '    blok: 256'
    echo earlier >heavy.cubin
    run -2 compile
    says "nvcc-guard.yaml:3:5: error: unknown key 'blok'"
    says "did you mean 'block'"
    [ "$(cat heavy.cubin)" = earlier ]
    [ heavy.cu -nt heavy.cubin ]
    run -2 nvcc-guard -c heavy.cu -o heavy.cu
    cmp heavy.cu "$DATA/heavy.cu"
}

@test "unknown GPUs, rules, modes and settings are refused with the nearest valid word" {
    manifest 'targets: [H1000]'
    run -2 compile
    says "nvcc-guard.yaml:1:11: error: unknown GPU 'H1000': did you mean 'H100'"
    manifest 'rules: {regsters: off}'
    run -2 compile
    says "did you mean 'registers'"
    manifest ''
    run -2 compile --guard-mode=loud
    run -2 compile --guard-target=sm_80
    says "did you mean '--guard-targets'"
    run -2 compile --guard-manifest=absent.yaml
    says absent.yaml
    run -2 nvcc-guard chekc .
    says "did you mean 'check'"
}

@test "the nearest manifest above the source is used, and none above the repository's root" {
    mkdir -p lib/deep inner/.git
    too_large
    mv heavy.cu lib/deep
    run -1 nvcc-guard -arch=sm_80 -cubin lib/deep/heavy.cu
    echo 'kernels: [{name: heavy, block: 256}]' >lib/nvcc-guard.yml
    run -0 nvcc-guard -arch=sm_80 -cubin lib/deep/heavy.cu
    cd inner
    run -0 nvcc-guard doctor
    says 'manifest  none'
}

# bats test_tags=toolkit
@test "with no output to read, ptxas's text gives the verdict" {
    too_large
    run -1 nvcc-guard -arch=sm_80 -c heavy.cu -o /dev/null
    says '[registers]'
    [ -c /dev/null ]
}

# bats test_tags=toolkit
@test "the errors that findings name are spelled as the CUDA runtime spells them" {
    grep -ohE '"cudaError[A-Za-z]+", "[^"]+"' <(tr -d '\n\134' <"$ROOT/src/report/launch_wording.c" | tr -s ' ') | sort >ours
    [ "$(wc -l <ours)" -ge 5 ]
    {
        printf '%s\n' '#include <cstdio>' '#include <cuda_runtime.h>' 'int main() {'
        sed -E 's/^"([A-Za-z]+)".*/printf("\\"\1\\", \\"%s\\"\\n", cudaGetErrorString(\1));/' ours
        echo '}'
    } >errors.cpp
    nvcc errors.cpp -o errors
    ./errors | diff ours -
}

@test "help and version" {
    run -0 nvcc-guard help
    says 'nvcc-guard check PATH...'
    run -0 nvcc-guard version
    [[ $output =~ ^nvcc-guard\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    run -2 nvcc-guard
}

# bats test_tags=toolkit
@test "sources with one name and one static kernel each keep their own launch and path" {
    mkdir one two
    local kernel='static __global__ void fill(float *p) { *p = 1; }'
    printf '%s\n' "$kernel" 'void one(float *p) { fill<<<1, 64>>>(p); }' >one/same.cu
    printf '%s\n' "$kernel" 'void two(float *p) { fill<<<1, 128>>>(p); }' >two/same.cu
    nvcc-guard --guard-infer=always --guard-save=saved -lib one/same.cu two/same.cu
    run -0 nvcc-guard check saved --format json
    json_is '[.kernels[] | [.source, .launches[].block[0]]]' '[["one/same.cu",64],["two/same.cu",128]]'
}
