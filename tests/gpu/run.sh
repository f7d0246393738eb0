#!/usr/bin/env bash
# On a real GPU: a program that the guard refuses fails with the error that it named, and each fix that it
# suggests makes the program run. Witnesses, ceilings and floors are exact, in each order of opt-ins too.
# The launches are read from the source.
# Usage: GUARD=program run.sh
set -euo pipefail
if ! nvidia-smi -L 2>/dev/null | grep GPU; then
    echo "test-gpu: skipped, because there is no GPU here"
    exit 0
fi
here=$(cd "$(dirname "$0")" && pwd)
source=$here/launch.cu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset "${!NVCC_GUARD_@}"
passed=0

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# build COMPILER KERNEL BLOCK SMEM BOUNDS [OPTION...]
build() {
    "$1" -arch=native "-DKERNEL=$2" "-DBLOCK=$3" "-DSMEM=$4" "-DBOUNDS=$5" "${@:6}" "$source" -o program
}

guarded() {
    echo 'rules: {unlisted: off}' >nvcc-guard.yaml
    NVCC_GUARD_MANIFEST=nvcc-guard.yaml NVCC_GUARD_MODE=strict NVCC_GUARD_INFER=always build "$GUARD" "$@"
}

# refused RULE BUILD-ARGUMENTS...
refused() {
    local rule=$1 answer
    shift
    if guarded "$@" 2>findings; then fail "$rule: the guard let it build"; fi
    grep -qF "[$rule]" findings || fail "$rule: the guard said: $(cat findings)"
    build nvcc "$@"
    if answer=$(./program); then fail "$rule: the GPU ran what the guard refused"; fi
    grep -qF "would return $answer" findings || fail "$rule: the GPU said $answer, and the guard: $(cat findings)"
    echo "ok: $rule is refused, and the GPU returns $answer"
    passed=$((passed + 1))
}

# The number in the last refusal's help that fits the pattern.
suggested() {
    grep 'help:' findings | grep -oE "$1" | grep -oE '[0-9]+' | head -n 1
}

runs() {
    guarded "$@" || fail "the guard refused its own fix: $*"
    ./program >/dev/null || fail "the fix does not run: $*"
    echo "ok: it runs as $*"
    passed=$((passed + 1))
}

# edge WHAT LAST [STEP]: the program runs with that `n`, and not with the next.
edge() {
    local answer next=$(($2 + ${3:-1}))
    [[ $2 -gt 0 ]] || fail "$1: the guard gave no figure: $(cat findings)"
    answer=$(./program "$2") || fail "$1: n = $2 should fit, and the GPU said $answer"
    if answer=$(./program "$next"); then fail "$1: the GPU ran n = $next"; fi
    echo "ok: $1: n = $2 runs, and $next returns $answer"
    passed=$((passed + 1))
}

# witness BUILD-ARGUMENTS...
witness() {
    if guarded "$@" 2>findings; then fail "the guard let it build: $*"; fi
    build nvcc "$@"
    edge "the witness of $*" "$(($(grep -oE '(once|when) n is [0-9,]+' findings | head -n 1 | tr -dc 0-9) - 1))"
}

# ceiling BUILD-ARGUMENTS...
ceiling() {
    NVCC_GUARD_VERBOSE=1 guarded "$@" >findings 2>&1 || fail "the guard refused $*: $(cat findings)"
    edge "the ceiling of $*" "$(grep -oE ' n <= [0-9,]+' findings | head -n 1 | tr -dc 0-9)"
}

# floor BUILD-ARGUMENTS...
floor() {
    NVCC_GUARD_SAVE=saved guarded "$@" >findings 2>&1 || fail "the guard refused $*: $(cat findings)"
    edge "the floor of $*" "$(grep -oE '"of": "n", "least": [0-9]+' saved/*.json | head -n 1 | tr -dc 0-9)" -1
}

# An opt-in that some other test may skip decides whether the launch runs, so the guard must claim neither.
undecided() {
    NVCC_GUARD_SAVE=saved guarded "$@" >findings 2>&1 || true
    grep -qF '"outcome": "unchecked"' saved/*.json || fail "the guard decided $*: $(cat findings)"
    build nvcc "$@"
    edge "the unchecked $*" 1
}

refused registers heavy 1024 0 128
runs heavy "$(suggested 'at most [0-9]+ threads')" 0 128

refused shared-memory tiled 32 60000 128
runs tiled 32 "$(suggested 'at most [0-9]+ bytes of dynamic')" 128
runs tiled 32 60000 128 "-DOPT_IN=$(suggested 'MemorySize, [0-9]+')"

refused launch-bounds bounded 129 0 128
runs bounded "$(suggested 'at most [0-9]+ threads')" 0 128
runs bounded 129 0 "$(suggested 'to __launch_bounds__\([0-9]+')"

witness heavy 'std::min<int>(n\,1024)' 0 128
witness tiled 32 '(n<20000?n:20000)*sizeof(float)' 128
ceiling heavy '(n+3)/4' 0 128
ceiling tiled 32 0 128 '-DROWS=(n+7)/8'
ceiling tiled 32 'n*sizeof(double)' 128 '-DOPT_IN=n*sizeof(double)'
ceiling tiled 'dim3(n\,256/n)' 0 128

floor tiled 32 0 128 '-DROWS=(n+255)/256'
floor tiled 32 0 128 -DROWS=n/256
floor tiled n-2 0 128

source=$here/opt_in_orders.cu
for order in lowered below_default then_refused behind_flag in_other_function after_launch; do
    ceiling tiled 32 n 128 "-DORDER=$order"
done
witness tiled 32 n 128 -DORDER=skipped_by_size
undecided tiled 32 n 128 -DORDER=skipped_otherwise

# The deepest pipeline that the guard passes runs, and one more stage does not. CUTLASS returns a status of its own.
if [[ ${CUTLASS_INCLUDE-} ]]; then
    source=$here/../data/cutlass_gemm.cu
    gemm=(0 0 0 0 -std=c++17 --expt-relaxed-constexpr -isystem "$CUTLASS_INCLUDE" -DWITH_MAIN -DTILE_N=256 -DTILE_K=64)
    stages=2
    while guarded "${gemm[@]}" "-DSTAGES=$((stages + 1))" 2>findings; do stages=$((stages + 1)); done
    grep -qF '[shared-memory]' findings || fail "CUTLASS: the guard said: $(cat findings)"
    build nvcc "${gemm[@]}" "-DSTAGES=$((stages + 1))"
    if answer=$(./program); then fail "CUTLASS: the GPU ran what the guard refused"; fi
    echo "ok: a CUTLASS tile of $((stages + 1)) stages is refused, and CUTLASS returns: $answer"
    passed=$((passed + 1))
    runs "${gemm[@]}" "-DSTAGES=$stages"
else
    echo "skipped: CUTLASS, because CUTLASS_INCLUDE does not name its headers"
fi

echo "$passed passed, 0 failed"
