# Loaded by every test file. Each test starts in a fresh, empty repository, with the guard on PATH.
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats sets $output
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
DATA=$ROOT/tests/data
GUARD=${GUARD:-$ROOT/bin/nvcc-guard}
PATH=$(dirname "$GUARD"):$PATH
unset "${!NVCC_GUARD_@}" MAKEFLAGS MAKELEVEL MFLAGS BUILD BIN CC CFLAGS NVCC_APPEND_FLAGS
# Most of a small compile goes on the standard library's headers, and C++14's take half as long as the default's.
export NVCC_PREPEND_FLAGS=-std=c++14

# For a file whose sources call no mathematical function, not even min, and no intrinsic. Defining the include guards
# of those headers nearly halves a compile. They go by -Xcompiler, since nvcc gives -D to the preprocessor alone.
skip_math_headers() {
    local guards=(__MATH_FUNCTIONS_H__ __DEVICE_FUNCTIONS_HPP__ __DEVICE_{ATOMIC,DOUBLE}_FUNCTIONS_H__
        __SM_{20,32,35,60}_ATOMIC_FUNCTIONS_H__ __SM_{20,30,32,35,61}_INTRINSICS_H__ __SM_{70,80,90,100}_RT_H__
        __{TEXTURE,SURFACE}_INDIRECT_FUNCTIONS_H__) IFS=,
    NVCC_PREPEND_FLAGS+=" -Xcompiler ${guards[*]/#/-D}"
}

# For a test that gives its own -std, needs every header, or is about the compile as users run it.
use_default_dialect() {
    unset NVCC_PREPEND_FLAGS
}

# A file that needs a setup() of its own calls this from it.
enter_project() {
    export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/user-cache
    mkdir -p "$BATS_TEST_TMPDIR/project/.git"
    cd "$BATS_TEST_TMPDIR/project" || return
}

setup() {
    enter_project
}

# Writes nvcc-guard.yaml, one argument to a line.
manifest() {
    printf '%s\n' "$@" >nvcc-guard.yaml
}

# These three look at the output of the last `run`.
says() {
    [[ $output == *"$1"* ]] || { echo "expected: $1" && return 1; }
}

never_says() {
    [[ $output != *"$1"* ]] || { echo "did not expect: $1" && return 1; }
}

says_nothing() {
    [[ -z $output ]] || { echo "expected no output" && return 1; }
}

# json_is FILTER VALUE: the filter, applied to the output of the last `run`, gives this compact JSON.
json_is() {
    local found
    found=$(jq -c "$1" <<<"$output")
    [[ $found == "$2" ]] || { echo "$1 is $found, not $2" && return 1; }
}

# either_compiler_gives ARCH SOURCE FILTER VALUE [CHECK...]: with GCC and with Clang, the compile's output passes the
# check, and the saved results pass json_is.
either_compiler_gives() {
    local compiler
    for compiler in g++ clang++; do
        run -0 nvcc-guard --guard-infer=always --guard-save=saved -arch="$1" -ccbin "$compiler" -c "$2"
        "${@:5}"
        run -0 nvcc-guard check --format json saved
        json_is "$3" "$4"
    done
}

# For the tools that only .ci/run installs.
needs_tool() {
    command -v "$1" >/dev/null && return
    [[ ${CI_TOOLS-} != 1 ]] || { echo "$1 is not on PATH" && return 1; }
    skip "needs $1, which .ci/run installs"
}
