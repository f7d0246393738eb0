#!/usr/bin/env bats
# What earlier releases wrote still opens, whole.
load helpers

setup() {
    enter_project
    cp "$DATA"/released/b0bcd24/* .
}

# holds_all_of FILE: the last `run` printed every value that the file has. Later releases may add fields.
holds_all_of() {
    # shellcheck disable=SC2016 # jq's variables
    local lost='. as $now | $old[0] | [paths(type != "object" and type != "array") as $path
        | select(getpath($path) != ($now | getpath($path))) | $path]'
    output=$(jq -c --slurpfile old "$1" "$lost" <<<"$output")
    json_is . '[]'
}

@test "saved results keep their kernels, launches and findings" {
    rm nvcc-guard.yaml
    run -1 nvcc-guard check --format json saved.json
    holds_all_of saved.json
}

@test "a manifest that uses every key gives the launches and findings that it gave" {
    run -1 nvcc-guard check --format json saved.json
    holds_all_of baseline.json
}

@test "a baseline shows no change in the same kernels, and a regression in worse ones" {
    run -1 nvcc-guard check --format json --baseline baseline.json saved.json
    json_is .changes '[]'
    jq '(.kernels[] | select(.name == "saxpy") | .stack) += 8' saved.json >worse.json
    run -1 nvcc-guard check --format json --baseline baseline.json worse.json
    json_is '[.changes[] | [.kernel, .change, .detail]] | unique' '[["saxpy","regressed","stack 0 -> 8"]]'
}

@test "OUTPUT.guard gives the device link its launches" {
    rm nvcc-guard.yaml
    nvcc -arch=sm_80 -dc "$DATA/rdc/caller.cu" "$DATA/h100/callee.cu"
    touch caller.o.guard
    run -0 nvcc-guard -arch=sm_80 -dlink -cubin caller.o callee.o
    says "caller.cu:9: warning: 'caller' cannot launch on sm_80: too many registers"
}
