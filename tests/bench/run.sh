#!/usr/bin/env bash
# Speed and memory, as ratios within one run. Usage: GUARD=program run.sh WORK_FOLDER
# BENCH_PARTS narrows it to some of: wrapper scale instantiations libraries inference cache formulas page.
# TORCH_INCLUDE and CUTLASS_INCLUDE name the folders of those libraries' headers, for the rows that need them.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/.git"
cd "$1"
unset "${!NVCC_GUARD_@}"
cc -O2 -D_GNU_SOURCE "$here/measure.c" -o measure

# Sets wall, own, peak (KiB) and cpu.
measure() {
    local figures
    figures=$(./measure "$@")
    read -r wall own peak cpu <<<"$figures"
}

# row FORMAT EXPRESSION...: prints a line of arithmetic.
row() {
    local format=$1 IFS=,
    shift
    awk "BEGIN { printf \"$format\\n\", $* }"
}

# kernels COUNT [FIRST]: PTX for m00::familyNNNNN<float, N>, four instantiations to a family. PTX spares the front end's time.
kernels() {
    awk -v count="$1" -v first="${2:-0}" 'BEGIN {
        print ".version 7.0\n.target sm_80\n.address_size 64"
        for (i = first; i < first + count; i++)
            printf ".visible .entry _ZN3m0011family%05dIfLi%dEEEvPT_(.param .u64 p) { ret; }\n", i / 4, 32 * (1 + i % 4)
    }'
}

# entries COUNT: a manifest whose entries capture, compute, and one in five of which has a wildcard.
entries() {
    awk -v count="$1" 'BEGIN {
        print "kernels:"
        for (i = 0; i < count; i++)
            printf "  - {name: \"%s%05d<$T, $N>\", block: N * 2, dynamic_smem: N * sizeof(T)}\n", i % 5 ? "family" : "*ily", i
    }'
}

# large_build WHAT KERNELS NVCC-ARGUMENTS...
large_build() {
    measure $(($2 > 2000 ? 1 : 3)) "$GUARD" --guard-manifest="k$2.yaml" -arch=sm_80 "${@:3}"
    row '  %-7s of %5d kernels, %4d entries: nvcc %6.2f s, guard %6.1f ms (%.2f%%), %5.1f MB' \
        "\"$1\"" "$2" "$2/4" "$wall-$own" "$own*1000" "$own/($wall-$own)*100" "$peak/1024"
}

wrapper() {
    echo "The guard's own CPU time and memory in a real compile"
    echo '__global__ void k(float *p) { *p = 1; }' >smallest.cu
    echo 'kernels: [{name: k, block: 256}]' >smallest.yaml
    measure 5 nvcc -c smallest.cu
    local bare=$wall count
    measure 5 "$GUARD" --guard-manifest=smallest.yaml -c smallest.cu
    row '  smallest compile:                       nvcc %6.2f s, guard %6.1f ms (%.2f%%), %5.1f MB' "$bare" "$own*1000" "$own/$bare*100" "$peak/1024"
    kernels 2000 >k2000.ptx
    entries 500 >k2000.yaml
    large_build compile 2000 -cubin k2000.ptx
    # ptxas's own time is far from linear, so ten times as many are linked from parts.
    rm -rf parts && mkdir parts
    for count in $(seq 500 500 20000); do
        kernels 500 $((count - 500)) >"parts/$count.ptx"
        [[ $count == 2000 || $count == 20000 ]] || continue
        entries $((count / 4)) >"k$count.yaml"
        large_build link "$count" -dlink -cubin parts/*.ptx
    done
}

scale() {
    echo "CPU time of check, against 500 pattern entries and a baseline"
    kernels 2000 >k2000.ptx
    entries 500 >k2000.yaml
    nvcc -arch=sm_80 -cubin k2000.ptx
    rm -rf many && mkdir many
    local copy
    for copy in $(seq -w 1 50); do
        # Another namespace makes them other kernels.
        LC_ALL=C sed "s/_ZN3m00/_ZN3m$copy/g" k2000.cubin >"many/$copy.cubin"
        [[ $copy == 05 || $copy == 25 || $copy == 50 ]] || continue
        "$GUARD" check many --manifest k2000.yaml --format json >baseline.json
        measure 3 "$GUARD" check many --manifest k2000.yaml --baseline baseline.json --format json
        row '  %6d kernels from cubins:        %5.2f s, %4.0f MB, %4.1f us a kernel' "${copy#0}*2000" "$cpu" "$peak/1024" "$cpu/${copy#0}*500"
        measure 3 "$GUARD" check baseline.json --manifest k2000.yaml --baseline baseline.json --format json
        row '  %6d kernels from saved results: %5.2f s, %4.0f MB, %4.1f us a kernel' "${copy#0}*2000" "$cpu" "$peak/1024" "$cpu/${copy#0}*500"
    done
}

instantiations() {
    echo "check, with an entry for each instantiation of one template"
    local count first=0
    for count in 2000 20000; do
        { echo kernels: && seq "$count" | sed 's/.*/- {name: "gemm<float, &>", block: 256}/'; } >each.yaml
        seq "$count" | sed "s/.*/Compiling entry function '_Z4gemmIfLi&EEvPT_' for 'sm_80'\nUsed 32 registers/" >each.log
        measure 3 "$GUARD" check --manifest each.yaml each.log
        [[ $first != 0 ]] || first=$cpu
        row '  %5d entries and kernels: %5.2f s, %4.1f times the first' "$count" "$cpu" "$cpu/$first"
    done
}

libraries() {
    echo "check --format json, beside cuobjdump -res-usage"
    command -v cuobjdump >/dev/null || { echo "  skipped: there is no cuobjdump on PATH" && return; }
    local name library their_wall their_peak
    for name in curand cublas cusparse cublasLt; do
        library=${CUDA_HOME:-/usr/local/cuda}/lib64/lib$name.so
        [[ -e $library ]] || { echo "  skipped: there is no $library" && continue; }
        measure 3 cuobjdump -res-usage "$library"
        their_wall=$wall their_peak=$peak
        measure 3 "$GUARD" check --format json "$library"
        row '  %-9s %5.2f s against %5.2f s (%2.0f%%), %4.0f MB against %4.0f MB (%2.0f%%)' "\"$name\"" \
            "$wall" "$their_wall" "$wall/$their_wall*100" "$peak/1024" "$their_peak/1024" "$peak/$their_peak*100"
    done
}

# added RUNS ARGUMENT...: sets `compile` to nvcc's CPU time, `added` to that of all else, and `waited` to the share that
# is added on the clock. Each pair comes from one run, so a drift in the machine's speed falls on both.
added() {
    local _ nvcc_cpu nvcc_wall middle="$((($1 + 1) / 2))p"
    for _ in $(seq "$1"); do
        measure 1 "$GUARD" --guard-nvcc="$here/timed-nvcc.sh" -arch=sm_80 -c "${@:2}"
        nvcc_cpu=$(sed 's/m/*60+/g; s/s/+/g' compile-cpu | tr -d ' \n')0 nvcc_wall=$(<compile-clock)
        row '%f %f %f %f' "$cpu/($nvcc_cpu)" "$nvcc_cpu" "$cpu-($nvcc_cpu)" "$wall/$nvcc_wall-1"
    done >runs
    read -r _ compile added _ < <(sort -n runs | sed -n "$middle")
    waited=$(cut -d ' ' -f 4 runs | sort -n | sed -n "$middle")
}

# inference_cost WHAT RUNS ARGUMENT...
inference_cost() {
    echo 'passed over' >reading
    added "${@:2}"
    row '  %-33s nvcc %5.2f s, added %6.1f ms (%4.1f%%), on the clock %4.1f%%, %s' "\"$1\"" "$compile" \
        "$added*1000" "$added/$compile*100" "$waited*100" "\"$(<reading)\""
}

write_sources() {
    echo '__global__ void k(float *p) { *p = 1; }' >no_launch.cu
    printf '%s\n' '__global__ void k(float *p) { *p = 1; }' 'void run(float *p) { k<<<1, 256>>>(p); }' >safe.cu
    { cat "$here/../data/heavy.cu" && echo 'void run(float *p, int n) { heavy<<<1, min(n, 256)>>>(p, n); }'; } >risky.cu
    { echo '#include <thrust/sort.h>' && cat risky.cu; } >thrust.cu
    torch=(-std=c++20 --expt-relaxed-constexpr -DC10_CUDA_NO_CMAKE_CONFIGURE_FILE "-I${TORCH_INCLUDE-}" "$here/extension.cu")
}

has_torch() {
    [[ -d ${TORCH_INCLUDE-}/ATen ]] || { echo "  skipped: TORCH_INCLUDE does not name PyTorch's headers" && return 1; }
}

inference() {
    echo "CPU time that the guard and its side compile add to nvcc's"
    write_sources
    inference_cost 'no launch' 9 no_launch.cu
    inference_cost 'one launch, infer: never' 9 --guard-infer=never safe.cu
    inference_cost 'one launch' 9 safe.cu
    inference_cost 'a kernel at risk' 9 risky.cu
    inference_cost '100 launches' 5 "$here/launchers.cu"
    inference_cost "at risk, with Thrust's headers" 3 thrust.cu
    ! has_torch || inference_cost 'a PyTorch extension' 1 "${torch[@]}"
    [[ -d ${CUTLASS_INCLUDE-}/cutlass ]] || { echo "  skipped: CUTLASS_INCLUDE does not name CUTLASS's headers" && return; }
    inference_cost 'a CUTLASS GEMM' 3 -std=c++17 --expt-relaxed-constexpr -isystem "$CUTLASS_INCLUDE" -DTILE_N=128 -DTILE_K=32 \
        -DSTAGES=3 "$here/../data/cutlass_gemm.cu"
}

# hit_cost WHAT ARGUMENT...
hit_cost() {
    measure 1 nvcc -arch=sm_80 -c "${@:2}"
    local bare=$cpu
    "$GUARD" ccache nvcc -arch=sm_80 -c "${@:2}"
    measure 7 "$GUARD" ccache nvcc -arch=sm_80 -c "${@:2}"
    row '  %-33s nvcc %5.2f s, hit %5.1f ms (%.2f%%), of which the guard %4.1f ms' "\"$1\"" "$bare" "$cpu*1000" "$cpu/$bare*100" "$own*1000"
}

cache() (
    echo "CPU time of a hit through the guard and ccache, beside the compile that it saves"
    command -v ccache >/dev/null || { echo "  skipped: there is no ccache on PATH" && return; }
    unset "${!CCACHE_@}"
    export CCACHE_DIR=$PWD/caches/ccache CCACHE_CONFIGPATH=/dev/null XDG_CACHE_HOME=$PWD/caches
    rm -rf caches
    write_sources
    # ccache's direct mode passes over a source that has only just been written.
    touch -d '1 minute ago' risky.cu thrust.cu
    hit_cost 'a kernel at risk' risky.cu
    hit_cost "at risk, with Thrust's headers" thrust.cu
    ! has_torch || hit_cost 'a PyTorch extension' "${torch[@]}"
)

formulas() {
    echo "check of saved results, judging each kernel's formulas afresh on five targets"
    echo 'targets: [T4, A100, RTX 3090, RTX 4090, H100]' >five.yaml
    rm -rf saved copies && mkdir copies
    "$GUARD" --guard-manifest=five.yaml --guard-infer=always --guard-save=saved -arch=compute_75 \
        -code=sm_75,sm_80,sm_90 -c "$here/launchers.cu"
    grep -q '"formulas"' saved/*.json
    local copy first=0
    for copy in $(seq -w 1 99); do
        sed "s/m00/m$copy/g; s/launchers\./launchers$copy./g" saved/*.json >"copies/$copy.json"
        [[ $copy == 10 || $copy == 50 || $copy == 99 ]] || continue
        measure 3 "$GUARD" check copies --manifest five.yaml
        [[ $first != 0 ]] || first=$cpu
        row '  %5d kernels: %5.2f s of CPU time, %4.1f times the first, %4.0f MB' "$copy*100" "$cpu" "$cpu/$first" "$peak/1024"
    done
}

page() {
    echo "The page of check, in headless Chromium"
    command -v chromedriver >/dev/null || { echo "  skipped: there is no chromedriver on PATH" && return; }
    seq 40000 | sed "s/.*/Compiling entry function '_Z4gemmIfLi&EEvPT_' for 'sm_80'\nUsed 32 registers/" >page.log
    echo 'kernels: [{name: gemm, block: 256}]' >page.yaml
    "$GUARD" check --manifest page.yaml --format html page.log >page.html
    row '  40000 kernels: %.1f MB, and it answers a search after %.2f s' "$(wc -c <page.html)/1e6" \
        "$(/usr/bin/python3 "$here/../cli/browse.py" time page.html)"
}

echo "$(nproc) cores, $(nvcc --version | grep -o 'release [0-9.]*')"
for part in ${BENCH_PARTS:-wrapper scale instantiations libraries inference cache formulas page}; do
    case $part in
    wrapper) wrapper ;;
    scale) scale ;;
    instantiations) instantiations ;;
    libraries) libraries ;;
    inference) inference ;;
    cache) cache ;;
    formulas) formulas ;;
    page) page ;;
    *) echo "unknown part: $part" >&2 && exit 2 ;;
    esac
done
