#!/usr/bin/env bats
# A source on stdin is judged like any other.
load helpers
skip_math_headers

compile_stdin() {
    echo '__global__ void k() {} int main() { k<<<1, 2048>>>(); }' | nvcc-guard --guard-infer=always -x cu - "$@"
}

# bats test_tags=toolkit
@test "the launches of a source on stdin are read, from kept files or afresh, and in a link" {
    local options
    for options in '-c -o k.o' '-v -o program'; do
        # shellcheck disable=SC2086 # several options
        run -0 compile_stdin $options
        says "-:1: warning: 'k' cannot launch"
        never_says "[unchecked]"
    done
}

@test "a refusal removes the object that nvcc names after its copy of stdin" {
    run -1 compile_stdin -c --guard-mode=strict
    says "'k' cannot launch"
    never_says "[unchecked]"
    [[ -z $(ls) ]]
}
