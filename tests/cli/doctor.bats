#!/usr/bin/env bats
# `doctor` says what is in force and why; with no usable nvcc, it and a compile give the cure.
load helpers
load builds
skip_math_headers

# row WORD...: one line of the output holds all of these.
row() {
    local lines=$output word
    for word; do
        lines=$(grep -F -- "$word" <<<"$lines") || { echo "no line has: $*" && return 1; }
    done
}

@test "with nothing set, doctor shows the nvcc on PATH and the defaults" {
    run -0 nvcc-guard doctor
    row nvcc "$(real_nvcc)" PATH
    row manifest none
    row mode enforce default
    row targets built default
    row infer auto default
}

@test "doctor shows where each setting came from: a flag, the environment, the manifest" {
    manifest "targets: [sm_86, H100]" "mode: warn" "infer: never"
    mkdir below && cd below
    run -0 nvcc-guard doctor
    row manifest nvcc-guard.yaml
    row mode warn nvcc-guard.yaml
    says sm_86
    says H100

    NVCC_GUARD_MODE=strict NVCC_GUARD_TARGETS=sm_75 run -0 nvcc-guard doctor --targets sm_89
    row mode strict NVCC_GUARD_MODE
    row targets sm_89 --targets
    row infer never nvcc-guard.yaml
    never_says sm_75
}

@test "doctor reports a broken manifest" {
    manifest "kernals: []"
    run -2 nvcc-guard doctor
    says "nvcc-guard.yaml:1:1"
}

@test "CUDA_HOME and CUDA_PATH are tried after PATH" {
    local nvcc
    nvcc=$(real_nvcc)
    run -0 env -u CUDA_PATH PATH=/nowhere CUDA_HOME="${nvcc%/bin/nvcc}" "$GUARD" doctor
    row "$nvcc" CUDA_HOME
    run -0 env -u CUDA_HOME PATH=/nowhere CUDA_PATH="${nvcc%/bin/nvcc}" "$GUARD" doctor
    row "$nvcc" CUDA_PATH
}

@test "a missing nvcc gives status 2 and the cure" {
    NVCC_GUARD_NVCC=$PWD/absent/nvcc run -2 nvcc-guard doctor
    says "cannot find nvcc"
    says "set NVCC_GUARD_NVCC"
    run -2 nvcc-guard --guard-nvcc=absent/nvcc -c "$DATA/heavy.cu"
    says "set NVCC_GUARD_NVCC"
}

@test "a guard that would call itself gives status 2 and the cure" {
    ln -s "$GUARD" nvcc
    run -2 nvcc-guard doctor --nvcc ./nvcc
    says "itself"
    NVCC_GUARD_NVCC=$PWD/nvcc run -2 nvcc-guard -c "$DATA/heavy.cu"
    says "itself"
    says "NVCC_GUARD_NVCC"
}

@test "a script named nvcc that calls the guard does not loop" {
    mkdir scripts
    # The script gives up by itself, so that a guard that does loop cannot fill the machine.
    # shellcheck disable=SC2016 # for the script
    printf '%s\n' '#!/bin/sh' 'export DEPTH="x$DEPTH"' '[ ${#DEPTH} -lt 9 ] || exit 99' 'exec nvcc-guard "$@"' >scripts/nvcc
    chmod +x scripts/nvcc
    PATH=$PWD/scripts:$PATH run -2 nvcc-guard -c "$DATA/heavy.cu"
    says "itself"
    says "NVCC_GUARD_NVCC"
    PATH=$PWD/scripts:$PATH run -2 nvcc-guard --version
    says "itself"
}

@test "a link to the real nvcc is followed, since nvcc finds its files from its own path" {
    mkdir links
    ln -s "$(real_nvcc)" links/nvcc
    launch heavy 512
    PATH=$PWD/links:$PATH run -0 nvcc-guard -arch=sm_80 -cubin "$DATA/heavy.cu"
    is_silent
}
