#!/usr/bin/env bats
# Every launch that was tried on a real GPU (tests/data/h100) gets that GPU's answer.
# bats file_tags=toolkit
load helpers

# The table as a JSON array of objects.
rows_of() {
    jq -Rn '[inputs | split("\t")] | .[0] as $columns | .[1:] | to_entries
        | map({label: "line \(.key + 2)"} + ([$columns, .value] | transpose | map({(.[0]): .[1]}) | add))' "$1"
}

# JSON is YAML.
manifest_of() {
    jq 'def dims: split(",") | map(tonumber);
        {targets: [{arch: "sm_90", sms: 132, memory: "80 GiB"}], coverage: "none",
         kernels: map({name: .kernel, "label": .label, block: (.block | dims), grid: (.grid | dims), dynamic_smem,
                       opt_in: (.opt_in == "1"), non_portable_cluster: (.non_portable == "1"),
                       cooperative: (.cooperative == "1")}
                      + if .cluster == "0,0,0" then {} else {cluster: (.cluster | dims)} end)}' "$1"
}

# Gives each row what the guard said of its kernel and of its launch.
with_answers() {
    jq --slurpfile results "$2" '$results[0] as $results
        | INDEX($results.kernels[] | del(.launches) + .launches[]; .label) as $launches
        | ($results.findings | group_by(.label) | INDEX(.[0].label)) as $findings
        | map(. + {guard: $launches[.label], findings: ($findings[.label] // [])})' "$1"
}

# Prints the rows in which the guard and the GPU differ, then how many were compared.
differences() {
    jq -r --argjson any_figures "$2" '
        def same_figures: [.registers, .static_smem, .local] == (.guard | [.registers, .static_smem, .stack] | map(tostring));
        def said($severity): [.findings[] | select(.severity == $severity)];
        def names_the_error: .result as $name | any(said("error")[]; .message | contains("(\($name))"));
        # Whether clusters fit a cooperative launch depends, near the edge, on how the chip is laid out.
        def is_near_edge: .guard | .grid[0] / (132 * ([.blocks_per_sm, 8] | min)) | . > 0.8 and . <= 1;
        def is_in_doubt: .cooperative == "1" and (.cluster != "0,0,0" or .guard.cluster_dims != 0) and is_near_edge
            and .guard.verdict == "unchecked" and said("error") == [] and any(said("warning")[]; .rule == "cooperative");
        # The runtime was asked about a block of 1 thread, and the block that ran is the required one.
        def has_other_block: .block == "1,1,1" and .guard.required_block != 0;
        def agrees:
            if .result == "ok" then .guard.verdict == "fits" and .findings == []
                and (has_other_block or .blocks_per_sm == (.guard.blocks_per_sm | tostring))
            else .guard.verdict == "fails" and names_the_error and all(said("error")[]; .fixes != []) end;
        map(select(($any_figures | not) or same_figures or .guard == null))
        | (.[] | select(same_figures and (agrees or is_in_doubt) | not) | tojson), "\(length) rows compared"' "$1"
}

# agrees_with_gpu TABLE NVCC-ARGUMENTS...
agrees_with_gpu() {
    local table=$DATA/h100/$1 is_other_toolkit=true
    nvcc --version | grep -q 'release 13\.0,' && is_other_toolkit=false
    nvcc -cubin -o kernels.cubin "${@:2}"
    rows_of "$table" >rows.json
    manifest_of rows.json >nvcc-guard.yaml
    run -1 bash -c 'nvcc-guard check --format json kernels.cubin >results.json'
    with_answers rows.json results.json >answers.json
    run -0 differences answers.json "$is_other_toolkit"
    # Another toolkit gives some kernels other figures, and the GPU's answers are for the recorded ones.
    if "$is_other_toolkit"; then
        [[ $output =~ ^[1-9][0-9]+\ rows\ compared$ ]]
    else
        [[ $output == "$(($(wc -l <"$table") - 1)) rows compared" ]]
    fi
}

@test "optimised kernels" {
    agrees_with_gpu plain.tsv -arch=sm_90 "$DATA/h100/kernels.cu"
}

@test "kernels built for debugging" {
    agrees_with_gpu debug.tsv -arch=sm_90 -G "$DATA/h100/kernels.cu"
}

@test "kernels that call functions, and large stacks" {
    agrees_with_gpu calls.tsv -arch=sm_90 "$DATA/h100/calls.cu"
}

@test "required blocks and clusters, barriers and large static shared memory" {
    grep -q __block_size__ "$("$ROOT/tests/cuda-include.sh")/crt/host_defines.h" ||
        skip "this toolkit has no __block_size__"
    agrees_with_gpu edges.tsv -arch=sm_90a "$DATA/h100/edges.cu"
}
