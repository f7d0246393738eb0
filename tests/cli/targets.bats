#!/usr/bin/env bats
# Targets that differ from the code built: the image that the driver would load, under the target's limits.
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cp "$DATA/heavy.cu" "$DATA/projects/modes/kernel.cu" .
}

# build_for sm_80,compute_90 SOURCE
build_for() {
    local code options=()
    for code in ${1//,/ }; do
        options+=(-gencode "arch=compute_${code#*_},code=$code")
    done
    nvcc -fatbin "${options[@]}" "$2" -o built.fatbin
}

# The rows of images.tsv whose `built` does, or with -v does not, need a toolkit that knows sm_100.
check_images() {
    local built device runs
    launch fill 256
    tail -n +2 "$DATA/cases/images.tsv" | grep "$@" -P '^[^\t]*_1\d\d' >rows
    [[ -s rows ]]
    while read -r built device runs; do
        echo "$built on $device: $runs"
        build_for "$built" kernel.cu
        run nvcc-guard check --targets "$device" --format json built.fatbin
        case $runs in
        no)
            json_is '[.findings[] | [.rule, .severity]]' '[["no-image","error"]]'
            ((status == 1))
            ;;
        yes)
            json_is '[.findings, [.kernels[] | select(.target) | .launches[].verdict]]' '[[],["fits"]]'
            ((status == 0))
            ;;
        disputed) ((status == 0)) ;;
        *) return 1 ;;
        esac
    done <rows
}

# bats test_tags=toolkit
@test "images.tsv: code for up to sm_90" {
    check_images -v
}

# bats test_tags=toolkit
@test "images.tsv: code for sm_100 and later" {
    needs_architecture sm_103
    check_images
}

# bats test_tags=toolkit
@test "the nearest cubin is chosen, and PTX only where no cubin runs" {
    launch fill 256
    build_for sm_75,sm_80,sm_86,compute_75 kernel.cu
    run -0 nvcc-guard check --targets sm_80,sm_89,sm_90 --format json built.fatbin
    json_is '[.kernels[] | select(.target) | [.target, .basis]] | sort' \
        '[["sm_80","final"],["sm_89","final"],["sm_90","estimate"]]'
    json_is '[.kernels[] | select(.target and .basis == "final") | [.target, .arch]] | sort' \
        '[["sm_80","sm_80"],["sm_89","sm_86"]]'
}

@test "a desktop cubin that can run outranks a Tegra one" {
    launch fill 256
    build_for sm_86,sm_87 kernel.cu
    run -0 nvcc-guard check --mode strict --targets 'RTX 4090,Orin' --format json built.fatbin
    json_is '[.kernels[] | [.target, .arch]]' '[["sm_87","sm_87"],["RTX 4090","sm_86"]]'
}

@test "limits are the target's, not those of the code built" {
    manifest "targets: [sm_80, sm_86]" "kernels: [{name: fill, block: 256, dynamic_smem: 128 KiB, opt_in: true}]"
    run -1 nvcc-guard -arch=sm_80 -cubin kernel.cu
    says "cannot launch on sm_86"
    says "[shared-memory]"
    never_says "cannot launch on sm_80"
}

@test "no-image is only a warning in a compile, unless the mode is strict" {
    manifest "targets: [sm_90]" "kernels: [{name: fill, block: 256}]"
    run -0 nvcc-guard -gencode arch=compute_80,code=sm_80 -c kernel.cu
    says "warning:"
    says "[no-image]"
    [[ -s kernel.o ]]
    run -1 nvcc-guard --guard-mode=strict -gencode arch=compute_80,code=sm_80 -c kernel.cu
    [[ ! -e kernel.o ]]
}

@test "a target that would run PTX is judged on an estimate, and the message says so" {
    manifest "targets: [sm_90]" "kernels: [{name: heavy, block: 1024}]"
    run -1 nvcc-guard -arch=sm_80 -c heavy.cu
    says "cannot launch on sm_90"
    says "estimate"
    [[ ! -e heavy.o ]]
}

# estimate_matches OPTION...: the estimate from PTX is what ptxas gives when nvcc runs it for that target.
estimate_matches() {
    local figures='[.kernels[] | select(.target == "sm_90") | [.registers, .stack]]' expected
    nvcc -gencode arch=compute_80,code=sm_90 -cubin "$@" blur.cu
    expected=$(nvcc-guard check --format json blur.cubin | jq -c "$figures")
    nvcc-guard --guard-save=saved -gencode arch=compute_80,code=compute_80 -c "$@" blur.cu
    run -0 cat saved/*.json
    json_is "$figures" "$expected"
    run -0 nvcc-guard check --format json blur.o
    json_is "$figures" "$expected"
    json_is '[.kernels[] | select(.target) | .basis]' '["estimate"]'
}

# bats test_tags=toolkit
@test "the estimate obeys the compile's own options" {
    use_default_dialect
    cp "$ROOT/examples/blur.cu" .
    manifest "targets: [sm_90]" "kernels: [{name: blur, block: 128}]"
    estimate_matches -maxrregcount=40
    json_is '[.kernels[] | select(.target) | .registers]' '[40]'
    estimate_matches -G
}

# bats test_tags=toolkit
@test "a target that this ptxas does not know is unchecked" {
    # 12.4 has never heard of sm_120, and 13 has dropped sm_70.
    local target=sm_120
    if nvcc --list-gpu-code | grep -qx sm_120; then target=sm_70; fi
    printf '%s\n' ".version 7.0" ".target sm_60" ".address_size 64" ".visible .entry idle() { ret; }" >idle.ptx
    manifest "targets: [$target]" "kernels: [{name: idle, block: 256}]"
    run -0 nvcc-guard check idle.ptx
    says "[unchecked]"
    says "$target"
}

@test "a target newer than the table is unchecked in a compile, and never fatal" {
    manifest "targets: [sm_990]" "kernels: [{name: fill, block: 256}]"
    run -0 nvcc-guard -arch=sm_80 -c kernel.cu
    says "[unchecked]"
    [[ -s kernel.o ]]
}
