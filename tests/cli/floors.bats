#!/usr/bin/env bats
# Floors, as each report and a baseline show them. tests/unit/test_proof.c has how they are found.
# shellcheck disable=SC2016 # backticks are Markdown's
load helpers
skip_math_headers

# build FOLDER NVCC-ARGUMENTS...
build() {
    nvcc-guard --guard-infer=always --guard-save="$1" -arch=sm_80 -c k.cu "${@:2}"
}

setup_file() {
    mkdir "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    cat >k.cu <<'END'
__global__ void rounds_down() {}
__global__ void rounds_up() {}
void down(int n) { rounds_down<<<n / TILE, 256>>>(); }
void up(int n) { rounds_up<<<(n + 255) / 256, 256>>>(); }
END
    build before -DTILE=256
    build after -DTILE=512
}

setup() {
    enter_project
    cp -r "$BATS_FILE_TMPDIR"/{k.cu,before,after} .
}

@test "a floor above 1 takes away the proof in each report, and fails nothing" {
    run -0 nvcc-guard check --format json before
    json_is '[.kernels[].launches[] | [.outcome, .floors[].least, .ceilings]]' '[["ceiling",256,[]],["proved",1,null]]'
    json_is '[.highest_floors[] | [.kernel, .of, .least, .line]]' '[["rounds_down","n",256,3]]'
    for format in text summary markdown junit; do
        run -0 nvcc-guard check --format "$format" before
        [[ ${output/&gt;/>} == *'n >= 256'* ]]
    done
    run -0 nvcc-guard check --format summary before
    says "for 2 kernels: the rule 'floor' lists them"
    manifest 'mode: strict' 'coverage: complete' 'rules: {ceiling: error}'
    run -0 nvcc-guard check before
}

@test "the rule reports each floor in every format, and a stated range settles it or fails" {
    manifest 'rules: {floor: error}'
    run -1 nvcc-guard -arch=sm_80 -c k.cu -DTILE=256
    says "k.cu:3: error: 'rounds_down' fits on sm_80 only while n >= 256: below that the grid is empty"
    says "k.cu:4: error: 'rounds_up' fits on sm_80 only while n >= 1: "
    for format in text summary json markdown sarif junit github gitlab; do
        run -1 nvcc-guard check --format "$format" before
        says 'rounds_up'
        says 'floor'
    done
    manifest 'rules: {floor: error}' 'inputs: {n: 256..4096}'
    run -0 nvcc-guard check --format json before
    json_is '[.kernels[].launches[] | [.outcome, .floors, .assumes]] | unique' '[["proved",null,["stated"]]]'
    run -1 nvcc-guard check after
    says "'rounds_down' cannot launch on sm_80"
    says 'the grid is empty [grid-size]'
}

@test "a higher floor is a regression, but not against a baseline that records none" {
    nvcc-guard check --format json before >baseline.json
    run -1 nvcc-guard check --baseline baseline.json after
    says 'floor of n 256 -> 512'
    says '[regression]'
    run -0 nvcc-guard check --format json --baseline after before
    json_is '[.changes[] | [.kernel, .change]]' '[["rounds_down","improved"]]'
    jq 'del(.highest_floors) | .kernels[].launches[] |= (del(.floors, .assumes, .ceilings) | .outcome = "proved")' \
        baseline.json >early.json
    run -0 nvcc-guard check --format json --baseline early.json after
    json_is '.findings' '[]'
}
