#!/usr/bin/env bats
# What earlier releases wrote still opens, whole.
load helpers
skip_math_headers

# holds_all_of FILE: the last `run` printed every value that the file has. Later releases may add fields.
holds_all_of() {
    # shellcheck disable=SC2016 # jq's variables
    local lost='. as $now | $old[0] | [paths(type != "object" and type != "array") as $path
        | select(getpath($path) != ($now | getpath($path))) | $path]'
    output=$(jq -c --slurpfile old "$1" "$lost" <<<"$output")
    json_is . '[]'
}

# for_each_release FUNCTION
for_each_release() {
    local folder
    for folder in "$DATA"/released/*/; do
        echo "$folder"
        rm -f ./*
        cp "$folder"* .
        "$1"
    done
}

keeps_saved_results() {
    rm nvcc-guard.yaml
    run -1 nvcc-guard check --format json saved.json
    holds_all_of baseline.json
}

@test "saved results keep their kernels, launches, formulas and findings" {
    for_each_release keeps_saved_results
}

judges_as_before() {
    run -1 nvcc-guard check --format json saved.json
    holds_all_of baseline.json
}

@test "a manifest that uses every key gives the launches and findings that it gave" {
    for_each_release judges_as_before
}

compares_with_baseline() {
    run -1 nvcc-guard check --format json --baseline baseline.json saved.json
    json_is .changes '[]'
    jq '(.kernels[] | select(.name == "saxpy") | .stack) += 8' saved.json >worse.json
    run -1 nvcc-guard check --format json --baseline baseline.json worse.json
    json_is '[.changes[] | [.kernel, .change, .detail]] | unique' '[["saxpy","regressed","stack 0 -> 8"]]'
}

@test "a baseline shows no change in the same kernels, and a regression in worse ones" {
    for_each_release compares_with_baseline
}

@test "saved formulas are judged afresh under other inputs, and against the baseline's proofs" {
    cp "$DATA"/released/106eb9b/* .
    manifest 'targets: A100' 'inputs: {rows: 1..600000, n: 1..1024, cc: 900}'
    run -1 nvcc-guard check --format json --baseline baseline.json saved.json
    json_is '[.kernels[] | select(.target and (.name | test("^(by_|capped)"))) | [.name, (.launches[0] | .outcome, .witness.rows)]]' \
        '[["by_bits","proved",null],["by_gpu","proved",null],["by_rows","fails",524281],["capped","proved",null]]'
    json_is '.changes[] | select(.kernel == "softmax" and .target == "A100") | .detail | contains("no longer proved")' true
}

@test "OUTPUT.guard gives the device link its launches and their formulas" {
    nvcc-guard --guard-infer=never -arch=sm_80 -dc "$DATA/rdc/caller.cu" "$DATA/h100/callee.cu"
    mv caller.o.guard fresh.json
    local link=(nvcc-guard -arch=sm_80 -dlink -cubin caller.o callee.o)

    cp "$DATA/released/b0bcd24/caller.o.guard" .
    run -0 "${link[@]}"
    says "caller.cu:9: warning: 'caller' cannot launch on sm_80: too many registers"

    # No two compiles give one object, so the record takes the checksum of this one.
    jq --slurpfile fresh fresh.json '.output_checksum = $fresh[0].output_checksum' \
        "$DATA/released/106eb9b/caller.o.guard" >caller.o.guard
    run -0 "${link[@]}"
    [[ $output =~ "caller.cu:9: warning: 'caller' cannot launch on sm_80 once n is "[0-9]+" or more: too many registers" ]]
}
