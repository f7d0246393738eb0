#!/usr/bin/env bats
# Device code that is hard to see is found all the same, or called unchecked.
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    # ptxas's text cannot show what is wrong with this launch.
    echo '__global__ void __launch_bounds__(128) bounded(int *p) { *p = 1; }' >k.cu
    launch bounded 256
}

# bats test_tags=toolkit
@test "host LTO, -cuda and -o /dev/null are judged from the compile's kept files" {
    local flags
    for flags in '-c -Xcompiler -flto --guard-infer=never' -cuda '-c -o /dev/null' \
        '-c -Xcompiler -flto -gencode arch=compute_80,code=compute_80'; do
        # shellcheck disable=SC2086 # each is several options
        run -1 nvcc-guard $flags k.cu
        says '[launch-bounds]'
    done
}

@test "where no files are kept, the build is told what is unchecked" {
    run -0 nvcc-guard -cubin -o /dev/null k.cu
    says 'cannot show launch bounds'
    run -0 nvcc-guard -lib -Xcompiler -flto -gencode arch=compute_80,code=compute_80 k.cu
    says 'its kernels are unchecked'
    run -1 nvcc-guard --guard-mode=strict -ptx -o /dev/null k.cu
    says '[unchecked]'
    run -0 nvcc-guard -cubin -o /dev/null -x cu /dev/null
    is_silent
}

@test "check names an empty, zipped or LTO file with its cause, alone or in a folder" {
    local row
    mkdir out
    launch bounded 128
    nvcc -cubin k.cu -o out/k.cubin
    nvcc -c -Xcompiler -flto k.cu -o out/lto.o
    ar rcs out/liblto.a out/lto.o
    : >out/empty.o
    /usr/bin/python3 -m zipfile -c out/lib.whl out/k.cubin
    tar -czf out/lib.tar.gz out/k.cubin
    gzip -c k.cu >out/manual.1.gz
    : >out/stamp
    for row in lto.o:link-time liblto.a:link-time empty.o:empty lib.whl:zipped lib.tar.gz:zipped; do
        run -2 nvcc-guard check "out/${row%:*}"
        [[ $output == "out/${row%:*}: error: "*"${row#*:}"* ]]
        run -0 nvcc-guard check out
        grep "^out/${row%:*}: warning: .*${row#*:}" <<<"$output"
    done
    says '5 warnings'
    : >out/k.o-0123456789abcdef.json
    run -2 nvcc-guard check out
    says 'it is empty'
}

@test "another compiler of CUDA runs, with one warning that points to check" {
    local flags=(--cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib -w -S)
    echo '__attribute__((global)) void k() {}' | tee plain.cu >plain.cpp
    run -0 nvcc-guard clang++ "${flags[@]}" plain.cu -o one.ptx
    [[ ${lines[0]} == 'plain.cu: warning: '*clang++*'[unchecked]' && ${#lines[@]} == 2 && -s one.ptx ]]
    says 'nvcc-guard check'
    run -1 nvcc-guard --guard-mode=strict clang++ "${flags[@]}" -x cuda plain.cpp
    run -0 nvcc-guard env A=1 nvcc -cubin k.cu
    says 'compiled through env'
    run -0 nvcc-guard clang++ -w -c -x c++ plain.cu
    is_silent
    run -0 nvcc-guard cp plain.cu copy.cu
    is_silent
}

@test "the order of check's arguments changes nothing" {
    printf '%s\n' "Compiling entry function 'a' for 'sm_80'" 'Used 128 registers' | tee a.log | sed "s/'a'/'b'/" >b.log
    rm nvcc-guard.yaml
    diff <(nvcc-guard check --targets sm_80,sm_990 a.log b.log) <(nvcc-guard check --targets sm_80,sm_990 b.log a.log)
}
