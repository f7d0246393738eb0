#!/usr/bin/env bats
# Which failures are reported and which are in doubt, and which opt-in is in force.
# shellcheck disable=SC2016 # jq's variables
load helpers

@test "each launch has the outcome that its line names, with either compiler" {
    use_default_dialect
    skip_math_headers
    for compiler in g++ clang++; do
        nvcc-guard --guard-infer=always --guard-save=saved -arch=sm_86 -ccbin "$compiler" -c "$DATA/infer/doubts.cu" 2>/dev/null
        run -0 jq -r --rawfile source "$DATA/infer/doubts.cu" '
            [.kernels[].launches[]] as $launches | $source | split("\n") | to_entries[] | select(.value | contains("<<<"))
            | (.key + 1) as $line | (.value | split("// ")[1]) as $wanted
            | [$launches[] | select(.line == $line) | .outcome] as $found
            | ["fails", "unchecked", "ceiling", "proved"] | (. - (. - $found))[0] // "missing"
            | select(. != $wanted and ($wanted != "quiet" or . == "fails" or . == "missing")) | "line \($line): \(.), not \($wanted)"' saved/*.json
        says_nothing
    done
}
