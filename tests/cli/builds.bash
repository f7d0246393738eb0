# For the tests that put the guard in a build. Loaded after helpers.

# A manifest of one launch: `launch heavy 512` fits, and `launch heavy 1024` does not.
launch() {
    manifest "kernels: [{name: $1, block: $2}]"
}

needs_architecture() {
    nvcc --list-gpu-code | grep -qx "$1" || skip "this toolkit cannot build for $1"
}

# Some packagings leave out the library that nvlink needs for it.
can_link_lto() {
    local folder=$BATS_FILE_TMPDIR/lto-probe
    if mkdir "$folder" 2>/dev/null; then
        nvcc -arch=sm_80 -dlto -dlink "$DATA/rdc/unwanted.cu" -o "$folder/linked.o" 2>"$folder/log" || true
    fi
    [[ -f $folder/linked.o ]]
}

needs_lto() {
    can_link_lto || skip "this toolkit cannot link LTO"
}

# A link to nvcc must be followed for it to work. A link to its folder need not be, and shows in its output.
real_nvcc() {
    local nvcc
    nvcc=$(command -v nvcc)
    if [[ -L $nvcc ]]; then readlink -f "$nvcc"; else echo "$nvcc"; fi
}

# wait_until COMMAND...: the limit is only there against a hang.
wait_until() {
    local tries
    for ((tries = 0; tries < 2400; tries++)); do
        "$@" && return
        sleep 0.05
    done
    echo "never true: $*" && return 1
}

# `run`, on a terminal.
run_on_terminal() {
    local status_flag=$1
    shift
    run "$status_flag" env -u NO_COLOR TERM=xterm script -qec "$(printf '%q ' "$@")" /dev/null </dev/null
}

# Skips this machine's own cache settings, and gives the test a ccache of its own.
use_own_ccache() {
    unset "${!CCACHE_@}"
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache CCACHE_CONFIGPATH=/dev/null
}

ccache_hits() {
    ccache --print-stats | awk '$1 ~ /^(direct|preprocessed)_cache_hit$/ { hits += $2 } END { print hits }'
}

is_silent() {
    # shellcheck disable=SC2154 # bats sets it
    [[ -z $output ]] || { echo "expected no output" && return 1; }
}
