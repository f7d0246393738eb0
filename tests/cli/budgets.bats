#!/usr/bin/env bats
# Budgets on the figures that ptxas reports. tests/unit/test_judge.c has the rest.
# bats file_tags=toolkit
load helpers
skip_math_headers

setup_file() {
    mkdir "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    cp "$DATA/heavy.cu" kernels.cu
    nvcc-guard --guard-save=saved --guard-infer=never -arch=sm_80 -c kernels.cu -Xptxas -v 2>build.log
}

setup() {
    enter_project
    cp -r "$BATS_FILE_TMPDIR"/{kernels.cu,kernels.o,saved,build.log} .
}

# holds_exactly KERNEL KEY FIGURE INPUT: a budget of the figure passes, and one less fails.
holds_exactly() {
    manifest 'coverage: none' 'kernels:' "  - name: $1" "    $2: $3"
    run -0 nvcc-guard check --format json "$4"
    json_is .findings '[]'
    manifest 'coverage: none' 'kernels:' "  - name: $1" "    $2: $3 - 1"
    run -1 nvcc-guard check --format json "$4"
    json_is '[.findings[] | [.rule, .severity, .kernel, .line]]' "[[\"budget\",\"error\",\"$1\",4]]"
    says "$2"
}

# The largest figure that ptxas printed before these words, which is heavy's.
from_ptxas() {
    grep -o "[0-9]* $1" build.log | sort -n | tail -1 | cut -d' ' -f1
}

@test "max_stack" {
    holds_exactly heavy max_stack "$(from_ptxas 'bytes stack frame')" kernels.o
}

@test "max_spill_bytes holds in saved results, a log and a compile" {
    run -0 nvcc-guard check --format json saved
    local spills
    spills=$(jq '.kernels[] | select(.name == "heavy") | .spill_bytes' <<<"$output")
    ((spills >= $(from_ptxas 'bytes spill stores') && spills > 0))
    holds_exactly heavy max_spill_bytes "$spills" saved
    holds_exactly heavy max_spill_bytes "$spills" build.log
    run -1 nvcc-guard -arch=sm_80 -c kernels.cu
    says '[budget]'
    [ ! -e kernels.o ]
}

@test "max_spill_bytes is unchecked for a finished object" {
    manifest 'coverage: none' 'kernels: [{name: heavy, max_spill_bytes: 0}]'
    run -0 nvcc-guard check --format json kernels.o
    json_is '[.findings[] | [.rule, .severity]]' '[["unchecked","warning"]]'
    run -1 nvcc-guard check --mode strict kernels.o
}
