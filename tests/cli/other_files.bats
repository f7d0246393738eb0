#!/usr/bin/env bats
# Launches that are not in their kernel's host code: those of other files, and of device code.
# tests/unit/test_join.c has the rules, row by row.
load helpers
load builds
skip_math_headers

# Each kernel's name and the outcome or reason of each of its launches, once the link is done.
OUTCOMES='[.kernels[] | select(.target and (.ignored | not) and .basis != "lower-bound")
    | "\(.name): \([.launches[] | .why[0].reason // .outcome] | sort | join(" "))"]'

write_two_files() {
    cat >a.cu <<'END'
__global__ void k(float *p) { *p = 1; }
__global__ void wide(float *p) { extern __shared__ float s[]; *p = s[1]; }
static __global__ void own(float *p) { *p = 2; }
void small(float *p) { k<<<1, 32>>>(p); own<<<1, 32>>>(p); }
void prepare() { cudaFuncSetAttribute(wide, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }
END
    cat >b.cu <<'END'
__global__ void k(float *p);
__global__ void wide(float *p);
void large(float *p) { k<<<1, 2048>>>(p); wide<<<1, 32, 65536>>>(p); }
END
}

JOINED='["k: fails proved","own: proved","wide: proved"]'

# bats test_tags=toolkit
@test "check judges a launch on the kernel of another file, but not on a static one" {
    write_two_files
    echo '__global__ void own(float *p); void other(float *p) { own<<<1, 2048>>>(p); }' >>b.cu
    run -0 nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c a.cu b.cu
    says_nothing
    run -0 nvcc-guard check --format json saved
    json_is "$OUTCOMES" "$JOINED"
    json_is '[.findings[] | [.rule, .file, .line]]' '[["block-size","b.cu",3]]'
    json_is '[.launches_without_kernel[] | [.line, .why[0].reason]]' '[[4,"no-kernel"]]'
    manifest 'targets: [A100]'
    run -0 nvcc-guard check --format json saved
    json_is "$OUTCOMES" "$JOINED"
}

@test "one command joins its sources, and so does a device link, whose launches are not counted twice" {
    write_two_files
    manifest 'infer: always'
    for flag in -rdc=false -rdc=true; do
        run -0 nvcc-guard --guard-save="saved$flag" -arch=sm_80 "$flag" -shared -Xcompiler -fPIC a.cu b.cu -o both.so
        says "b.cu:3: warning: 'k' cannot launch"
        never_says 'shared-memory'
        run -0 nvcc-guard check --format json "saved$flag"
        json_is "$OUTCOMES" "$JOINED"
    done
    nvcc-guard --guard-save=saved -arch=sm_80 -dc a.cu b.cu
    run -0 nvcc-guard --guard-save=saved -arch=sm_80 -dlink a.o b.o -o linked.o
    says "b.cu:3: warning: 'k' cannot launch"
    never_says 'shared-memory'
    rm nvcc-guard.yaml
    run -0 nvcc-guard check --format json saved
    json_is "$OUTCOMES" "$JOINED"
    json_is '[.findings[].rule, .launches_without_kernel]' '["block-size",null]'
}

@test "an opt-in counts for a launch in another file, which fails if it needs more" {
    echo '__global__ void k(float *p) { extern __shared__ float s[]; *p = s[1]; }' >a.cu
    echo 'void fits(float *p) { k<<<1, 32, 65536>>>(p); }' >>a.cu
    echo 'void too_large(float *p) { k<<<1, 32, 65537>>>(p); }' >>a.cu
    printf '%s\n' '__global__ void k(float *p);' \
        'void prepare() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }' >b.cu
    nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c a.cu
    nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c b.cu
    # The first round starts from the saved verdicts, and the second judges afresh.
    for _ in 1 2; do
        run -0 nvcc-guard check --format json saved
        json_is '[.kernels[].launches[] | [.line, .outcome, .assumes]]' '[[2,"proved",["opt-in-ran-first"]],[3,"fails",[]]]'
        json_is '[.findings[] | [.rule, .line]]' '[["shared-memory",3]]'
        manifest 'targets: [A100]'
    done
}

@test "coverage: complete reads a file with no kernel, and a kernel whose own file was skipped is not proved" {
    echo '__global__ void k(float *p) { *p = 1; } void large(float *p) { k<<<1, 2048>>>(p); }' >a.cu
    mkdir strict
    echo '__global__ void k(float *p); void small(float *p) { k<<<1, 32>>>(p); }' >strict/b.cu
    echo 'coverage: complete' >strict/nvcc-guard.yaml
    manifest 'infer: never'
    run -0 nvcc-guard --guard-save=saved -arch=sm_80 -dc a.cu strict/b.cu
    says_nothing
    run -0 nvcc-guard --guard-mode=strict --guard-save=saved -arch=sm_80 -dlink a.o b.o -o linked.o
    rm nvcc-guard.yaml
    run -0 nvcc-guard check --mode strict saved
    says 'unchecked: the launches in a.cu were not read'
    run -0 nvcc-guard check --format json saved
    json_is "$OUTCOMES" '["k: file-skipped proved"]'
}

# bats test_tags=toolkit
@test "a kernel that device code can launch is unchecked, until the entry in the message is added" {
    cat >a.cu <<'END'
__global__ void child(float *p) { *p = 1; }
__global__ void listed(float *p) { *p = 2; }
__global__ void again(float *p, int n) { if (n) again<<<1, 2>>>(p, n - 1); }
__device__ void (*table[])(float *) = {listed};
__global__ void parent(float *p) { child<<<1, 2048>>>(p); table[0]<<<1, 1>>>(p); }
void start(float *p) { child<<<1, 32>>>(p); again<<<1, 1>>>(p, 3); parent<<<1, 1>>>(p); }
END
    local expected='["again: device-launch proved","child: device-launch proved","listed: device-launch","parent: proved"]'
    run -0 nvcc-guard --guard-mode=strict --guard-infer=always --guard-save=saved -arch=sm_90 -dc a.cu
    run -0 nvcc-guard --guard-mode=strict --guard-save=saved -arch=sm_90 -dlink a.o -o linked.o
    run -0 nvcc-guard check --mode strict --format json saved
    json_is "$OUTCOMES" "$expected"
    run -0 nvcc-guard check --format json linked.o
    json_is '[.kernels[] | select(.device_launched and (.ignored | not)) | .name]' '["again","child","listed"]'
    manifest 'coverage: complete' 'kernels:'
    run -1 nvcc-guard check saved
    says 'device code can launch it'
    run -1 nvcc-guard check --format json saved
    jq -r '.findings[].fixes[] | capture("(?<entry>\\{name.*)") | "  - " + .entry' <<<"$output" >>nvcc-guard.yaml
    run -0 nvcc-guard check --format json saved
    json_is '.summary[0] | [.kernels, .proved]' '[4,4]'
}

@test "where reading a file fails, none of its kernels is proved, and the last line says so" {
    printf '%s\n' '__global__ void k(float *p) { *p = 1; }' 'void run(float *p) { k<<<1, 32>>>(p); }' >a.cu
    echo '__global__ void k(float *p); void other(float *p) { k<<<1, 64>>>(p); }' >b.cu
    # This host compiler refuses the guard's side compile, which is the only one with -O0.
    cat >picky <<'END'
#!/bin/sh
case " $* " in *" -O0 "*) echo 'error: refused' >&2 && exit 1 ;; esac
exec g++ "$@"
END
    chmod +x picky
    run -0 nvcc-guard --guard-infer=always --guard-save=saved -ccbin ./picky -arch=sm_80 -c a.cu
    says 'the launches in this file could not be read'
    nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c b.cu
    # The first round keeps the saved verdicts, and the second judges afresh.
    for _ in 1 2; do
        run -0 nvcc-guard check saved
        [[ ${lines[-1]} == *'the launches in 1 file could not be read, and are unchecked' ]]
        never_says NVCC_GUARD_INFER
        run -0 nvcc-guard check --format json saved
        json_is "$OUTCOMES" '["k: proved unread"]'
        manifest 'version: 1'
    done
}

# bats test_tags=toolkit
@test "with link-time optimisation, each file's own launches stay its own, and the rest are joined" {
    needs_lto
    write_two_files
    nvcc-guard --guard-save=saved -arch=sm_80 -dlto -dc a.cu b.cu
    run -0 nvcc-guard --guard-save=saved -arch=sm_80 -dlto -dlink a.o b.o -o linked.o
    never_says 'shared-memory'
    run -0 nvcc-guard check --format json saved
    json_is "$OUTCOMES" "$JOINED"
    json_is '.launches_without_kernel' null
}

@test "where reading a file outruns its budget, even a kernel whose launch was read is not proved" {
    cat >a.cu <<'END'
__global__ void k() {}
__global__ void plain() {}
template <int N> void fan(int n) { fan<N - 1>(2 * n); fan<N - 1>(2 * n + 1); }
template <> void fan<0>(int n) {
    for (int i = 0; i < 250; i++)
        for (int j = 0; j < 40; j++) n = n * 3 % 1000003;
    k<<<n + 1, 32>>>();
}
void costly() { fan<20>(0); }
void cheap() { plain<<<1, 32>>>(); }
END
    run -0 nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_80 -c a.cu
    run -0 nvcc-guard check saved
    [[ ${lines[-1]} == *'the launches in 1 file could not be read, and are unchecked' ]]
    run -0 nvcc-guard check --format json saved
    json_is '[.kernels[] | [.name, ([.launches[].why[0].reason | values] | unique)]]' '[["k",["too-large"]],["plain",["too-large"]]]'
    json_is '.summary[0].proved' 0
}
