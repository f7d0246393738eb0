#!/usr/bin/env bats
# Launches read from the source, with the real nvcc. The sources in data/infer state what must be found.
# What needs only the host compiler is in tests/trace.
# shellcheck disable=SC2154 # bats sets $output
# bats file_tags=toolkit
load helpers

setup() {
    enter_project
    cp "$DATA"/infer/*.cu .
    mkdir "$BATS_TEST_TMPDIR/tmp"
    export TMPDIR=$BATS_TEST_TMPDIR/tmp NVCC_GUARD_INFER=always NVCC_GUARD_SAVE=$BATS_TEST_TMPDIR/saved
}

found() {
    jq -r -f "$DATA/infer/found.jq" "$NVCC_GUARD_SAVE"/*.json | sort -u
}

# found_is SOURCE...: the saved results hold exactly the launches that the sources state.
found_is() {
    diff <(awk -f "$DATA/infer/expected.awk" "$@" | sort -u) <(found)
    [ -n "$(found)" ]
    [ -z "$(ls -A "$TMPDIR")" ]
}

@test "constants, templates, lambdas and helpers; NVCC_GUARD_DUMP leaves the probe, its IR and the formulas" {
    use_default_dialect
    NVCC_GUARD_DUMP=dump nvcc-guard -arch=sm_90 -c forms.cu
    found_is forms.cu
    run cat dump/forms.launches
    says "forms.cu:65: c_name<<<"
    says "block.x = n"
    grep -q nvcc_guard_fire dump/forms.probe.cpp
    grep -q nvcc_guard_fire dump/forms.ssa
}

@test "the runtime's launch functions and opt-ins, on the default stream of each thread" {
    use_default_dialect
    nvcc-guard -arch=sm_90 -c calls.cu --default-stream per-thread -std=c++11
    found_is calls.cu
}

@test "the target's facts, clusters and opt-ins, and a kernel that constants rule out" {
    nvcc-guard --guard-mode=strict -arch=sm_90 -c target.cu
    found_is target.cu
    run jq '[.kernels[] | select(.not_launched) | .name] | sort' "$NVCC_GUARD_SAVE"/*.json
    json_is . '["sized<10>","sized<6>","sized<8>"]'
}

@test "Clang as the host compiler, with several sources in one command" {
    nvcc-guard -arch=sm_90 -ccbin clang++ -w -Xcompiler -fopenmp -c forms.cu calls.cu target.cu
    found_is forms.cu calls.cu target.cu
}

@test "headers that need optimisation" {
    cp "$ROOT/tests/trace/fortified.cu" .
    nvcc-guard -arch=sm_90 -O2 -D_FORTIFY_SOURCE=2 -c fortified.cu
    [ "$(found)" = "20 k 2048x1x1 1x1x1 0" ]
}

@test "AArch64 as the host" {
    needs_tool aarch64-linux-gnu-g++
    nvcc-guard -arch=sm_90 -ccbin aarch64-linux-gnu-g++ -target-dir "$(uname -m)-linux" -c forms.cu
    found_is forms.cu
}

@test "the build's own flags and paths change nothing" {
    use_default_dialect
    mkdir "my sources"
    mv forms.cu "my sources/"
    nvcc-guard -arch=sm_90 -dc -G -O0 -std=c++20 -Werror all-warnings "my sources/forms.cu" \
        -Xcompiler -Wall,-Werror,-fPIC,-flto,-fsanitize=address,-fopenmp,--coverage
    found_is "my sources/forms.cu"
    run jq '[.kernels[].launches[].file] | unique' "$NVCC_GUARD_SAVE"/*.json
    json_is . '["my sources/forms.cu"]'
}

@test "Thrust's and CUB's launches are left out" {
    use_default_dialect
    nvcc-guard -arch=sm_90 -std=c++17 --extended-lambda -c libraries.cu
    found_is libraries.cu
}

@test "libcu++'s cuda::launch" {
    use_default_dialect
    echo '#include <cuda/launch>' | nvcc -E -x cu - >/dev/null 2>&1 || skip "the toolkit has no cuda::launch"
    run -0 nvcc-guard -arch=sm_90 -c libcudacxx.cu
    says "'plain' cannot launch"
    run found
    says " plain 2048x1x1 ? 0"
    says " roomy 8x4x1 2x1x1 "
    says " clustered 64x1x1 8x1x1 0 cluster=2x1x1"
    says "<Functor> 96x1x1 3x1x1 0"
    [ "${#lines[@]}" = 4 ]
}

@test "through ccache a hit is still a hit, and internal kernels are still found" {
    export CCACHE_DIR=$BATS_TEST_TMPDIR/cache CCACHE_TEMPDIR=$BATS_TEST_TMPDIR/cache/tmp
    nvcc-guard ccache nvcc -arch=sm_90 -c unexported.cu -o unexported.o
    rm -r "$NVCC_GUARD_SAVE" unexported.o
    nvcc-guard ccache nvcc -arch=sm_90 -c unexported.cu -o unexported.o
    found_is unexported.cu
    [ "$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }')" = 1 ]
}

@test "a rerun of the front end leaves the user's depfiles and kept files alone" {
    mkdir kept
    export NVCC_APPEND_FLAGS="-MD -MF own.d -MT own"
    local flags=(-arch=sm_90 -dc unexported.cu --keep --keep-dir kept -Xcompiler "-MD,-MF,host.d")
    NVCC_GUARD_INFER=never nvcc-guard "${flags[@]}"
    cat own.d host.d >"$BATS_TEST_TMPDIR/depfiles"
    ls kept >"$BATS_TEST_TMPDIR/kept"
    nvcc-guard "${flags[@]}"
    found_is unexported.cu
    cat own.d host.d | diff - "$BATS_TEST_TMPDIR/depfiles"
    diff <(ls kept) "$BATS_TEST_TMPDIR/kept"
    grep -q "$(cat kept/unexported.module_id)" unexported.o
}

@test "the front end is rerun for a library's sources, and for a cubin" {
    nvcc-guard -arch=sm_90 -lib calls.cu unexported.cu -o both.a
    found_is calls.cu unexported.cu
    rm -r "$NVCC_GUARD_SAVE"
    nvcc-guard -arch=sm_90 -cubin unexported.cu
    found_is unexported.cu
}

@test "keeping the host code changes neither the device code nor what is written" {
    for infer in never always; do
        mkdir build
        (cd build && nvcc-guard --guard-infer=$infer -arch=sm_90 -lineinfo -MD -c ../calls.cu >log 2>&1)
        objcopy -O binary --only-section=.nv_fatbin build/calls.o build/device-code
        rm build/calls.o
        mv build $infer
    done
    [ -s always/device-code ]
    diff -r never always
}

@test "by default a launch that cannot run warns at its line, names the source that was compiled, and fails in strict mode" {
    unset NVCC_GUARD_INFER
    mv heavy.cu heavy.cuh
    echo '#include "heavy.cuh"' >heavy.cu
    run -0 nvcc-guard -arch=sm_90 -DTHREADS=1024 -c heavy.cu
    says "heavy.cuh:13"
    says "compiled from heavy.cu"
    says "warning: 'heavy' cannot launch on sm_90"
    says "[registers]"
    run -1 nvcc-guard --guard-mode=strict -arch=sm_90 -DTHREADS=1024 -c heavy.cu
    run -0 nvcc-guard --guard-mode=strict -arch=sm_90 -DTHREADS=256 -c heavy.cu
    [ -z "$output" ]
}

@test "a kernel that is only declared is judged at the device link" {
    echo '__global__ void heavy(float *); void elsewhere() { heavy<<<1, 1024>>>(0); }' >caller.cu
    nvcc-guard -arch=sm_90 -DTHREADS=32 -dc heavy.cu caller.cu
    run -0 nvcc-guard -arch=sm_90 -dlink heavy.o caller.o
    says "caller.cu:1"
    says "[registers]"
}

@test "a side compile that fails costs a warning, not the build" {
    cat >g++ <<'SCRIPT'
#!/bin/sh
case " $* " in *" -S "*) echo "g++: error: no assembly today" >&2 && exit 1 ;; esac
exec g++ "$@"
SCRIPT
    chmod +x g++
    run -0 nvcc-guard -arch=sm_90 -ccbin "$PWD/g++" -DTHREADS=1024 -c heavy.cu
    says "warning"
    says "no assembly today"
    run jq '[.kernels[].launches[] | [.line, .outcome, .why[0].reason]] | unique' "$NVCC_GUARD_SAVE"/*.json
    json_is . '[[13,"unchecked","unread"]]'
    [ -f heavy.o ]
    [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a compiler whose form is misread costs a warning, and does not pass in silence" {
    cat >g++ <<'SCRIPT'
#!/bin/sh
case " $* " in *" -fdump-tree-"*) g++ "$@" | sed s/plus_expr/sum_expr/ && exit ;; esac
exec g++ "$@"
SCRIPT
    chmod +x g++
    run -0 nvcc-guard -arch=sm_90 -ccbin "$PWD/g++" -DTHREADS=32 -c heavy.cu
    says "a form that is not known"
}

@test "GCC 8's ways: no hyphen in a dump's path, and bounds after a returned value" {
    cat >g++ <<'SCRIPT'
#!/bin/sh
for word; do
    case $word in
    -fdump-tree-*=*-*) exit 1 ;;
    -fdump-tree-*) g++ "$@" | sed 's/\(gimple_return <.*\)>/\1 NULL>/' && exit ;;
    esac
done
exec g++ "$@"
SCRIPT
    chmod +x g++
    nvcc-guard -arch=sm_90 -ccbin "$PWD/g++" -DTHREADS=32 -c heavy.cu
    [ "$(found)" = "13 heavy 32x1x1 1x1x1 0" ]
}

@test "code that outruns the budget leaves its launches unchecked, and says so" {
    cat >costly.cu <<'SOURCE'
__global__ void k() {}
template <int N> void fan(int n) {
    fan<N - 1>(2 * n);
    fan<N - 1>(2 * n + 1);
}
template <> void fan<0>(int n) {
    for (int i = 0; i < 250; i++)
        for (int j = 0; j < 40; j++)
            n = n * 3 % 1000003;
    k<<<n + 1, 32>>>();
}
void run() {
    fan<20>(0);
}
SOURCE
    run -0 nvcc-guard -arch=sm_90 -c costly.cu
    says "costly.cu:10: warning"
    says "[unchecked]"
}
