#!/usr/bin/env bats
# nvcc's command line, as the guard reads it.
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cp "$DATA/projects/modes/kernel.cu" .
}

# bats test_tags=toolkit
@test "the table of options agrees with nvcc --help" {
    local long rest short row count=0
    while read -r long rest; do
        short=${rest##*(} short=${short%%)*}
        row=$(grep -F "\"$long\"," "$ROOT/src/nvcc/options.c") || row=
        # The help shows no value for these two, though they take one.
        if [[ $rest != [\(-]* || $long =~ ^--(dependency-output|qpp-config)$ ]]; then
            [[ $row == *"{\"$short\", \"$long\", VALUE}"* ]] || { echo "missing: $long $rest" && return 1; }
            count=$((count + 1))
        elif [[ $row ]]; then
            [[ $row == *"{\"$short\","* && $row != *VALUE* ]] || { echo "wrong: $row" && return 1; }
        fi
    done < <(nvcc --help | grep '^--')
    ((count > 50))
}

@test "ptxas's lines are shown however they were asked for" {
    echo -v >ptxas.options
    PTXAS_FLAGS=-v run -0 nvcc-guard -cubin kernel.cu
    says registers
    run -0 nvcc-guard -cubin -Xptxas --options-file,ptxas.options kernel.cu
    says registers
    run -0 nvcc-guard -cubin -Xptxas=-optf=ptxas.options kernel.cu
    says registers
}

# bats test_tags=toolkit
@test "an estimate from -ptx obeys -Ofc" {
    use_default_dialect
    nvcc --help | grep -q -- --Ofast-compile || skip "this toolkit has no -Ofc"
    cp "$ROOT/examples/blur.cu" .
    nvcc -arch=sm_80 -cubin -Ofc max blur.cu
    nvcc-guard --guard-save=saved --guard-infer=never -arch=sm_80 -ptx -Ofc max blur.cu
    run -0 cat saved/*.json
    json_is '.kernels[0].registers' "$(nvcc-guard check --format json blur.cubin | jq '.kernels[0].registers')"
}

@test "a source with the execute bit is compiled, not run" {
    mkdir src
    install -m 755 kernel.cu src/kernel.cuh
    launch fill 2048
    run -1 nvcc-guard src/kernel.cuh -x cu -cubin
    says '[block-size]'
}

@test "a depfile names a manifest under odd folders, and stays a link" {
    mkdir -p 'R&D=1'/{src,build/deps}
    cd 'R&D=1/build'
    cp ../../kernel.cu ../src
    touch ../src/nvcc-guard.yaml
    ln -s deps/kernel.d kernel.d
    run -0 nvcc-guard -cubin -MD -MF kernel.d ../src/kernel.cu
    is_silent
    [[ -L kernel.d ]]
    grep -qx '../src/nvcc-guard.yaml:' deps/kernel.d
}

# bats test_tags=toolkit
@test "an error in device code leaves no temporary file" {
    mkdir tmp
    echo 'int host(); __global__ void k() { host(); }' >'bad[1].cu'
    TMPDIR=$PWD/tmp run ! nvcc-guard -c 'bad[1].cu'
    [[ -z $(ls -A tmp) ]]
}
