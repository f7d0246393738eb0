#!/usr/bin/env bats
# The main job, as a new user meets it in examples/.
load helpers
load builds

setup() {
    enter_project
    use_default_dialect
    cp "$ROOT"/examples/{Makefile,blur.cu,nvcc-guard.yaml} .
}

@test "make fails, fails again, and builds in silence once the launch fits" {
    run -2 make NVCC=nvcc-guard
    says "nvcc-guard.yaml:3:"
    says "'blur' cannot launch on sm_80"
    says "[registers]"
    [[ ! -e blur.o && ! -e blur ]]

    run -2 make NVCC=nvcc-guard
    says "[registers]"

    sed -i 's/block(32, 32)/block(32, 8)/; s/\[32, 32\]/[32, 8]/' blur.cu nvcc-guard.yaml
    run -0 make -s NVCC=nvcc-guard
    is_silent
    [[ -x blur ]]
    make -q NVCC=nvcc-guard

    launch blur 1024
    run -2 make NVCC=nvcc-guard
    says "[registers]"
}

@test "nvcc alone builds the example without a word, and make clean undoes it" {
    run -0 make -s NVCC=nvcc
    is_silent
    run -1 nvcc-guard check blur
    says "[registers]"
    make -s clean
    [[ $(echo *) == "$(printf '%s\n' Makefile blur.cu nvcc-guard.yaml | sort | xargs)" ]]
}
