#!/usr/bin/env bats
# Launch failures in the shape of public reports: tests/data/wild/README.md says what each must give.
load helpers

header() {
    sed -n "s|^// $2: ||p" "$DATA/wild/$1"
}

# Fills `cases` with the files that want this.
select_cases() {
    mapfile -t cases < <(awk -F'\t' -v wanted="$1" '$2 == wanted { print $1 }' "$DATA/wild/cases.tsv")
    [ "${#cases[@]}" -gt 0 ]
}

edge_of() {
    awk -F'\t' -v file="$1" '$1 == file { print $3 }' "$DATA/wild/cases.tsv"
}

# compile FILE KEY OPTION...: with the flags under that key of its header, or else its usual ones.
compile() {
    local flags
    read -ra flags <<<"$(header "$1" "$2" | grep . || header "$1" flags)"
    echo "$1"
    rm -rf saved
    local -x NVCC_PREPEND_FLAGS=$NVCC_PREPEND_FLAGS NVCC_GUARD_TARGETS=${TARGETS-$(header "$1" targets)}
    grep -qE '\b(min|max)\(' "$DATA/wild/$1" || skip_math_headers
    run -0 nvcc-guard --guard-save=saved "${flags[@]}" "${@:3}" -c "$DATA/wild/$1"
}

@test "a failure within the program's own cap is a warning with no settings, and its cure is silent" {
    select_cases finding
    for file in "${cases[@]}"; do
        compile "$file" flags
        says "[$(header "$file" expect)]"
        [ "$(grep -c 'warning:' <<<"$output")" = 1 ]
        compile "$file" fixed-flags -DFIXED
        [ "$output" = "" ]
    done
}

@test "a figure with no cap is silent, and has its ceiling" {
    select_cases ceiling
    for file in "${cases[@]}"; do
        compile "$file" flags
        [ "$output" = "" ]
        jq -e --arg rule "$(header "$file" expect)" --arg most "$(edge_of "$file")" \
            'any(.kernels[].launches[].ceilings[]?; .rule == $rule and ($most == "" or (.most | tostring) == $most))' saved/*.json
    done
}

@test "an empty grid has its floor, and none once the program skips it" {
    use_default_dialect
    select_cases floor
    for file in "${cases[@]}"; do
        compile "$file" flags
        [ "$output" = "" ]
        jq -e --argjson least "$(edge_of "$file")" 'any(.kernels[].launches[].floors[]?; .least == $least)' saved/*.json
        compile "$file" fixed-flags -DFIXED
        jq -e 'all(.kernels[].launches[].floors[]?; .least < 1)' saved/*.json
    done
}

@test "an empty grid is an error once the size may be 0, and not before" {
    compile 18-empty-range.cu flags
    [ "$output" = "" ]
    manifest 'inputs: {count: 0..1000000}'
    run -1 nvcc-guard check saved
    says "cannot launch on sm_90 when count is 0: the grid is empty [grid-size]"
    compile 18-empty-range.cu flags -DFIXED --guard-manifest=nvcc-guard.yaml
    [ "$output" = "" ]
    rm nvcc-guard.yaml
    compile 17-empty-image.cu flags
    [ "$output" = "" ]
}

@test "a launch that only a smaller GPU refuses is told of with no targets" {
    TARGETS='' compile 39-ptx-for-80.cu flags
    says "RTX 3090 (sm_86)"
    says "[portability]"
    TARGETS='' compile 39-ptx-for-80.cu flags -DFIXED
    says_nothing
}

@test "a cluster that the program allows as non-portable needs no targets to be quiet" {
    TARGETS='' compile 43-cluster-of-16.cu flags -DFIXED
    says_nothing
}

@test "a kernel that a C++ file launches is unchecked, for the call that it is handed to" {
    use_default_dialect
    TARGETS='' compile 41-launch-in-cpp.cu flags
    says_nothing
    jq -e '[.kernels[].launches[].why[0].detail] | unique == ["push_raw"]' saved/*.json
}

@test "a block that an object holds is never said to fit" {
    compile 03-member-default.cu flags
    says "[unlisted]"
    jq -e 'all(.kernels[].launches[]; .verdict != "fits")' saved/*.json
}
