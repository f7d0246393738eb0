#!/usr/bin/env bash
# The steps of the GitHub Action in action.yml.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
prefix=$RUNNER_TEMP/nvcc-guard

fail() {
    echo "::error title=nvcc-guard::$1"
    exit 2
}

# Sets a variable for the job's later steps, unless the job has set it. A line break would start another.
offer() {
    [[ $2 != *[$'\r\n']* ]] || fail "the value for $1 holds a line break"
    [[ -n ${!1-} || -z $2 ]] || echo "$1=$2" >>"$GITHUB_ENV"
}

setup() {
    "$checkout/install.sh" --prefix "$prefix"
    echo "$prefix/bin" >>"$GITHUB_PATH"
    offer NVCC nvcc-guard
    offer PYTORCH_NVCC nvcc-guard
    offer NVCC_GUARD_SAVE "$RUNNER_TEMP/nvcc-guard-results"
    offer NVCC_GUARD_MANIFEST "${INPUT_MANIFEST:+$(realpath -m -- "$INPUT_MANIFEST")}"
    offer NVCC_GUARD_TARGETS "${INPUT_TARGETS//$'\n'/,}"
    # The build goes on past a finding, so that one run shows them all. The report gives the verdict.
    offer NVCC_GUARD_MODE warn
    [[ -n ${NVCC_GUARD_MODE-} ]] || offer NVCC_GUARD_ACTION_SET_MODE 1
    echo "cmake-include=$("$prefix/bin/nvcc-guard" cmake-include)" >>"$GITHUB_OUTPUT"
}

report() {
    local format
    [[ -x $prefix/bin/nvcc-guard ]] || fail "use this action before the build too, with no 'step'"
    [[ -d ${NVCC_GUARD_SAVE-} ]] || fail "the build compiled nothing through the guard: give it NVCC=nvcc-guard, or CMAKE_PROJECT_INCLUDE"
    [[ -z ${NVCC_GUARD_ACTION_SET_MODE-} ]] || unset NVCC_GUARD_MODE
    local check=("$prefix/bin/nvcc-guard" check "$NVCC_GUARD_SAVE" ${INPUT_MANIFEST:+"--manifest=$INPUT_MANIFEST"}
        ${INPUT_TARGETS:+"--targets=$INPUT_TARGETS"} ${INPUT_MODE:+"--mode=$INPUT_MODE"}
        "--inferred=${INPUT_INFERRED:-warning}" ${INPUT_BASELINE:+"--baseline=$INPUT_BASELINE"})
    # Status 1 means findings, which the last command reports.
    "${check[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" || [[ $? == 1 ]] || exit 2
    for format in sarif html; do
        "${check[@]}" --format "$format" >"$RUNNER_TEMP/nvcc-guard.$format" || [[ $? == 1 ]] || exit 2
        echo "$format=$RUNNER_TEMP/nvcc-guard.$format" >>"$GITHUB_OUTPUT"
    done
    "${check[@]}" --format github
}

case $INPUT_STEP in
setup) setup ;;
report) report ;;
*) fail "'step' takes setup or report" ;;
esac
