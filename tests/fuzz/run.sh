#!/usr/bin/env bash
# Usage: GUARD=program TEST_TRACE=program run.sh BUILD_DIR SECONDS. Runs each fuzzer that `make fuzz` built there for that long.
# FUZZ_TARGETS narrows them ("log manifest"), and FUZZ_JOBS says how many run at once.
# Logs, corpora and failing inputs are left in BUILD_DIR/runs; give a fuzzer such an input to see it fail again.
set -euo pipefail
[[ $# == 2 ]] || { echo "usage: $0 BUILD_DIR SECONDS" >&2 && exit 2; }
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
seconds=$2

# ASan's records of freed memory, and libFuzzer's weighing of inputs by entropy, cost more than most inputs do.
export ASAN_OPTIONS=quarantine_size_mb=4:malloc_context_size=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}

fuzz() {
    local run=$build/runs/$1
    rm -rf "$run"
    mkdir -p "$run/corpus"
    if "$here/seeds.sh" "$run/corpus" "$1" >"$run/log" 2>&1 &&
        TMPDIR=$run "$build/tests/fuzz/fuzz_$1" -seed=1 -max_total_time="$seconds" -timeout=60 -entropic=0 \
            -print_final_stats=1 -artifact_prefix="$run/" "$run/corpus" >>"$run/log" 2>&1; then
        echo "ok $1: $(sed -n 's/^stat::number_of_executed_units: *//p' "$run/log") executions in $seconds s"
    else
        printf 'FAILED %s: see %s\n%s\n' "$1" "$run" "$(tail -n 60 "$run/log")"
        return 1
    fi
}

built_targets() {
    find "$build/tests/fuzz" -name 'fuzz_*' -type f -executable -printf '%f\n' | sed 's/^fuzz_//' | sort
}

targets=${FUZZ_TARGETS:-$(built_targets)}
[[ $targets ]] || { echo "$build has no fuzzers: run make fuzz" >&2 && exit 2; }
export here build seconds
export -f fuzz
# shellcheck disable=SC2016 # the inner shell expands it
xargs -n 1 -P "${FUZZ_JOBS:-2}" bash -c 'fuzz "$1"' _ <<<"$targets"
