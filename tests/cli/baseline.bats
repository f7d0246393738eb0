#!/usr/bin/env bats
# `check --baseline`: each kernel's change against earlier results.
load helpers
skip_math_headers

# build FOLDER NVCC-ARGUMENTS...: saves the results of one variant of k.cu.
build() {
    nvcc-guard --guard-save="$1" --guard-infer=never -arch=sm_80 -c k.cu "${@:2}" 2>/dev/null
}

setup_file() {
    mkdir "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    sed 's/__maxnreg__(128)/__maxnreg__(REGISTERS)/' "$DATA/heavy.cu" - >k.cu <<'END'
__global__ void tiled(float *p) {
  __shared__ float tile[TILE];
  tile[threadIdx.x] = p[threadIdx.x];
  __syncthreads();
  p[threadIdx.x] = tile[TILE - 1 - threadIdx.x];
}
__global__ void EXTRA(float *p) { *p = 2; }
END
    build before -DREGISTERS=128 -DTILE=1024 -DEXTRA=retired
    build after -DREGISTERS=200 -DTILE=10240 -DEXTRA=added
    nvcc-guard check --format json before >before.json
}

setup() {
    enter_project
    cp -r "$BATS_FILE_TMPDIR"/{before,after,before.json} .
    manifest 'coverage: none' 'kernels: [{name: tiled, block: 256}]'
}

# Rewrites the baseline under the manifest in force.
accept() {
    nvcc-guard check --format json "$1" >baseline.json
}

# changes_are JSON: the kernels and kinds of change in the last `run`.
changes_are() {
    json_is '[.changes[] | [.kernel, .change]] | sort' "$1"
}

@test "a smaller largest block and fewer blocks per SM are regressions" {
    accept before
    run -1 nvcc-guard check --format json --baseline baseline.json after
    changes_are '[["added","new"],["heavy","regressed"],["retired","gone"],["tiled","regressed"]]'
    json_is '[.findings[] | [.rule, .severity, .kernel]] | sort' \
        '[["regression","error","heavy"],["regression","error","tiled"]]'
    says 'largest block 512 -> '
    says 'blocks per SM (block 256) 8 -> 4'
}

@test "more spills are a regression, though the largest block grows" {
    accept after
    run -1 nvcc-guard check --format json --baseline baseline.json before
    changes_are '[["added","gone"],["heavy","regressed"],["retired","new"],["tiled","improved"]]'
    json_is '[.findings[].kernel]' '["heavy"]'
    json_is '.findings[0].fixes[0] | test("worse: .*spill bytes")' true
}

@test "stack or spills alone are a regression, and registers alone are not" {
    accept before
    for figure in stack:1 spill_bytes:1 registers:0; do
        jq "(.kernels[] | select(.name == \"heavy\") | .${figure%:*}) -= 4" baseline.json >edited.json
        run "-${figure#*:}" nvcc-guard check --format json --baseline edited.json before
        json_is '[.changes[].kernel]' '["heavy"]'
    done
}

@test "new, gone and improved kernels are listed, and do not fail" {
    echo 'ignore: heavy' >>nvcc-guard.yaml
    accept after
    run -0 nvcc-guard check --mode strict --baseline baseline.json before
    grep 'improved.*tiled' <<<"$output"
    grep 'new.*retired' <<<"$output"
    grep 'gone.*added' <<<"$output"
}

@test "Markdown shows the changes, regressions first" {
    accept before
    run -1 nvcc-guard check --format markdown --baseline baseline.json after
    says '2 regressed, 1 new, 1 gone.'
    # shellcheck disable=SC2016 # the backticks are Markdown's
    says '| **regressed** | `tiled` | `sm_80` | `k.o` | `static shared memory 4096 -> 40960, blocks per SM'
    [[ $output == *'**regressed**'*'| new |'*'| gone |'* ]]
}

@test "a folder of saved results serves as a baseline" {
    run -1 nvcc-guard check --format json --baseline before after
    json_is '[.findings[] | select(.kernel == "heavy") | .rule]' '["regression"]'
}

# bats test_tags=toolkit
@test "two compiles never differ, with static and anonymous kernels of one name under -rdc" {
    rm nvcc-guard.yaml
    for copy in one two; do
        mkdir -p "$copy/.git"
        for size in 64 8192; do
            cat >"$copy/k$size.cu" <<END
static __device__ void use(int *p) { __shared__ int s[$size]; s[*p] = 1; __syncthreads(); *p = s[1]; }
static __global__ void local(int *p) { use(p); }
namespace { __global__ void hidden(int *p) { use(p); } }
template <typename F> __global__ void apply(F f, int *p) { f(p); }
static void go(int *p) { apply<<<1, 32>>>([] __device__(int *q) { use(q); }, p); }
void go$size(int *p) { local<<<1, 32>>>(p); hidden<<<1, 32>>>(p); go(p); }
END
        done
        (cd "$copy" && nvcc-guard --guard-save=saved -arch=sm_80 --extended-lambda -rdc=true -shared \
            -Xcompiler -fPIC k64.cu k8192.cu -o k.so)
    done
    for input in saved k.so; do
        (cd one && nvcc-guard check --format json "$input") >baseline.json
        run -0 env -C two nvcc-guard check --format json --baseline ../baseline.json "$input"
        json_is '[.changes, .findings]' '[[],[]]'
        json_is '[.kernels[] | select(.basis == "final") | .static_smem] | sort' '[256,256,256,32768,32768,32768]'
        # The test means something only if the compiler's ids did differ.
        [ "$(jq -c '[.kernels[].symbol]' baseline.json)" != "$(jq -c '[.kernels[].symbol]' <<<"$output")" ]
    done
}

@test "a broken baseline is status 2, not an empty one" {
    : >empty.json
    head -c 300 before.json >cut.json
    echo '{}' >object.json
    echo '[]' >array.json
    echo 'text' >text.json
    jq 'del(.kernels)' before.json >no-kernels.json
    jq '.kernels[0].registers = "many"' before.json >mistyped.json
    jq '.version = 99' before.json >future.json
    mkdir folder.json
    for file in {missing,empty,cut,object,array,text,no-kernels,mistyped,future,folder}.json; do
        run -2 --separate-stderr nvcc-guard check --baseline "$file" before
        # shellcheck disable=SC2154 # bats sets $stderr
        [[ -z $output && $stderr == *"$file"* ]]
    done
}

@test "a baseline of version 1 still opens" {
    rm nvcc-guard.yaml
    run -1 nvcc-guard check --format json --baseline "$DATA/results/version-1-baseline.json" "$DATA/results/version-1.json"
    json_is '[.changes[] | [.kernel, .change]] | unique' '[["heavy","regressed"]]'
}
