#!/usr/bin/env bats
# Each register cap that a finding offers is compiled, and makes the launch fit.
# bats file_tags=toolkit
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cat >k.cu <<'END'
__device__ void callee(volatile float *p);
#ifdef CALLS
__global__ void CAP k(volatile float *p) { callee(p); }
#else
#ifdef CALLEE
__device__ void callee
#else
__global__ void CAP k
#endif
(volatile float *p) {
  float held[100];
#pragma unroll
  for (int i = 0; i < 100; i++) held[i] = p[i];
#pragma unroll
  for (int i = 0; i < 100; i++) p[i] = held[99 - i];
}
#endif
END
    launch k 1024
}

# The forms that the last `run` offered.
offered() {
    grep 'cap it at' <<<"$output" | grep -oE '__(launch_bounds|maxnreg)__\([0-9]+\)|-maxrregcount=[0-9]+' | xargs
}

@test "a plain kernel, and one under -maxrregcount, take either cap" {
    run -1 nvcc-guard -cubin -DCAP= -maxrregcount=96 k.cu
    [[ $(offered) == '__launch_bounds__(1024) -maxrregcount=64' ]]
    nvcc-guard -cubin '-DCAP=__launch_bounds__(1024)' -maxrregcount=96 k.cu
    nvcc-guard -cubin -DCAP= -maxrregcount=64 k.cu
}

@test "under __maxnreg__, only a lower one is offered" {
    run -1 nvcc-guard -cubin '-DCAP=__maxnreg__(128)' k.cu
    [[ $(offered) == '__maxnreg__(64)' ]]
    nvcc-guard -cubin '-DCAP=__maxnreg__(64)' k.cu
}

# link_with CALLER-OPTION OPTION-FOR-BOTH
link_with() {
    nvcc -dc -cubin -DCALLS "$1" "$2" k.cu -o caller.cubin
    nvcc -dc -cubin -DCALLEE "$2" k.cu -o callee.cubin
    nvcc-guard -dlink -cubin caller.cubin callee.cubin
}

@test "registers that come from a callee are capped in its file too" {
    run -1 link_with -DCAP= -O2
    [[ $(offered) == -maxrregcount=64 ]]
    link_with -DCAP= -maxrregcount=64
}
