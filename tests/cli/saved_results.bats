#!/usr/bin/env bats
# The `save` setting, and `check` on what it leaves.
load helpers
skip_math_headers

# One parallel build, in which two objects share a name and one is refused.
setup_file() {
    mkdir -p "$BATS_FILE_TMPDIR"/build/{.git,a,b}
    cd "$BATS_FILE_TMPDIR/build" || return
    echo '__global__ void first(int *p) { *p = 1; }' >a/k.cu
    echo '__global__ void second(int *p) { *p = 2; }' >b/k.cu
    cp "$DATA/heavy.cu" .
    manifest 'kernels:' '  - {name: first, block: 64}' '  - {name: second, block: 128}' '  - {name: heavy, block: 1024}'
    # shellcheck disable=SC2016 # the variables are make's
    printf '%s\n' 'all: a/k.o b/k.o heavy.o' '%.o: %.cu ; cd $(@D) && nvcc-guard -arch=sm_80 -c $(<F)' >Makefile
    NVCC_GUARD_SAVE=$PWD/out/results make -k -j3 >make.log 2>&1 || echo "$?" >make.status
}

setup() {
    enter_project
    cp -r "$BATS_FILE_TMPDIR"/build/* .
}

count_files() {
    find "$1" -type f | wc -l
}

@test "under make -j each compile leaves one whole file, the refused one too" {
    [ "$(<make.status)" = 2 ]
    [ ! -e heavy.o ]
    [ "$(count_files out/results)" = 3 ]
    run -0 jq -s . out/results/*.json
    json_is '[.[] | [.version, .kernels[0].source, .findings[].rule]] | sort' \
        '[[1,"a/k.cu"],[1,"b/k.cu"],[1,"heavy.cu","registers"]]'
}

@test "with no manifest, saved results keep their verdicts" {
    rm nvcc-guard.yaml
    run -1 nvcc-guard check --format json out/results
    json_is '[.kernels[] | [.name, .launches[].verdict]] | sort' \
        '[["first","fits"],["heavy","fails"],["light"],["second","fits"]]'
    json_is '[.findings[] | [.rule, .file, .line]]' '[["registers","nvcc-guard.yaml",4]]'
    run -0 nvcc-guard check --mode warn out/results
}

@test "with a manifest, saved kernels are judged afresh" {
    manifest 'kernels: [{name: heavy, block: 512}]'
    run -0 nvcc-guard check --format json out/results
    json_is .findings '[]'
    manifest 'targets: sm_86' 'kernels: [{name: heavy, block: 512}, {name: "*", file: b/k.cu, block: 2048}]'
    run -1 nvcc-guard check --format json out/results
    json_is '[.findings[] | [.rule, .kernel, .target]]' '[["block-size","second","sm_86"]]'
}

@test "saved results give the verdicts that the object gives" {
    run -0 nvcc-guard check --format json a/k.o
    local from_object
    from_object=$(jq -c '[.kernels[] | del(.source, .spill_bytes)]' <<<"$output")
    run -1 nvcc-guard check --format json out/results
    json_is '[.kernels[] | select(.name == "first") | del(.source, .spill_bytes)]' "$from_object"
}

@test "a report in JSON is itself saved results" {
    nvcc-guard check --format json out/results >report.json || [ $? = 1 ]
    run -1 nvcc-guard check --format json report.json
    [ "$output" = "$(<report.json)" ]
    rm nvcc-guard.yaml
    run -1 nvcc-guard check --format json report.json
    [ "$output" = "$(<report.json)" ]
}

@test "a compile replaces its output's last results" {
    manifest 'kernels: [{name: first, block: 2048}]'
    run -1 nvcc-guard --guard-save=own -arch=sm_80 -c a/k.cu
    run -1 nvcc-guard check own
    rm nvcc-guard.yaml
    cd a
    run -0 nvcc-guard --guard-save=../own -arch=sm_80 -c k.cu -o ../k.o
    [ "$(count_files ../own)" = 1 ]
    run -0 nvcc-guard check ../own
}

@test "a compile that nvcc fails leaves no stale pass" {
    run -0 nvcc-guard --guard-save=own -arch=sm_80 -c a/k.cu
    run -0 nvcc-guard check own
    echo 'not C++' >>a/k.cu
    run ! nvcc-guard --guard-save=own -arch=sm_80 -c a/k.cu
    run -2 nvcc-guard check own
}

@test "shards from several machines give one report, in any order" {
    mkdir -p "$BATS_TEST_TMPDIR/other/.git"
    cp -r a nvcc-guard.yaml "$BATS_TEST_TMPDIR/other"
    (cd "$BATS_TEST_TMPDIR/other/a" && nvcc-guard --guard-save=../shard -arch=sm_90 -c k.cu)
    mv "$BATS_TEST_TMPDIR/other/shard" .
    rm -r "$BATS_TEST_TMPDIR/other"
    cp -r out/results repeated
    run -1 nvcc-guard check --format json out/results shard
    json_is '[.kernels[] | select(.name == "first") | [.source, .target]]' '[["a/k.cu","sm_80"],["a/k.cu","sm_90"]]'
    # An entry that one shard lacks is not stale.
    json_is '[.findings[].rule]' '["registers"]'
    local report=$output
    run -1 nvcc-guard check --format json shard repeated out/results
    [ "$output" = "$report" ]
}

@test "a folder that cannot be written is status 2, and leaves no output" {
    touch taken
    run -2 nvcc-guard --guard-save=taken/results -arch=sm_80 -c a/k.cu
    says taken
    [ ! -e k.o ]
}

@test "a cut file among saved results is status 2, not a pass" {
    local file
    file=$(grep -l heavy out/results/*.json)
    truncate -s 200 "$file"
    run -2 nvcc-guard check out/results
    says "$file"
}

@test "results of version 1 still open, with their verdicts" {
    rm nvcc-guard.yaml
    local verdicts='[(.kernels[] | [.name, .target, .registers, .launches[].verdict]), .findings[].message]'
    run -1 nvcc-guard check --format json "$DATA/results/version-1.json"
    json_is "$verdicts" "$(jq -c "$verdicts" "$DATA/results/version-1.json")"
    manifest 'targets: sm_86' 'kernels: [{name: heavy, block: {one_of: [512, 544]}}]'
    run -1 nvcc-guard check --format json "$DATA/results/version-1.json"
    json_is '[.kernels[] | select(.name == "heavy") | .launches[].verdict]' '["fits","fails"]'
}

@test "a field from a later release is passed over, and a later version is refused" {
    jq '.later = 1 | .kernels[].later = [{}]' "$DATA/results/version-1.json" >extended.json
    run -1 nvcc-guard check extended.json
    says '[registers]'
    jq '.version = 2' extended.json >future.json
    run -2 nvcc-guard check future.json
    says version
}

@test "with no manifest, naming a saved target keeps its failing launch" {
    run -1 nvcc-guard check --targets sm_86 "$DATA/results/version-1.json" --format json
    json_is '[.kernels[].target] | unique' '["sm_86"]'
    json_is '[.findings[] | select(.severity == "error") | .rule]' '["registers"]'
}
