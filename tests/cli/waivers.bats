#!/usr/bin/env bats
# The comment `// nvcc-guard: ignore[RULE, ...] reason`. tests/unit/test_waiver_comments.c has its forms.
load helpers
skip_math_headers

@test "a waived failure passes a strict build, and every format knows of it" {
    printf '%s\n' '__global__ void k() {}' 'void go() {' '// nvcc-guard: ignore[block-size] the <error> path' \
        'k<<<1, 2048>>>(); }' >a.cu
    run -0 nvcc-guard --guard-mode=strict --guard-save=saved -arch=sm_80 -c a.cu
    says_nothing
    local check=(nvcc-guard check --mode strict --inferred error saved) afresh
    for afresh in false true; do
        ! "$afresh" || manifest 'targets: [A100]'
        run -0 "${check[@]}" --format json
        json_is '[.findings, .waived[0].reason, .kernels[0].launches[0].outcome, (.summary[0] | .failing, .waived)]' \
            '[[],"the <error> path","fails",0,1]'
    done
    run -0 "${check[@]}"
    says 'fails, and is waived'
    says $'waived:\n  a.cu:4 [block-size] the <error> path'
    says '0 errors, 0 warnings, 1 waived'
    run -0 "${check[@]}" --format markdown
    says '### Waived'
    run -0 "${check[@]}" --format html
    says '<li>a.cu:4 [block-size] the &lt;error&gt; path'
    run -0 "${check[@]}" --format sarif
    json_is '.runs[0].results[0].suppressions' '[{"kind":"inSource","justification":"the <error> path"}]'
    run -0 "${check[@]}" --format junit
    says '<skipped message="waived: the &lt;error&gt; path"/>'
    run -0 "${check[@]}" --format github
    never_says ::
    run -0 "${check[@]}" --format gitlab
    json_is . '[]'
}

@test "it covers one rule at one line, and at a call only that call" {
    cat >a.cu <<'END'
__global__ void k() {}
static void run(int threads) { k<<<1, threads>>>(); }
void tested() { run(2048); } // nvcc-guard: ignore[block-size] a test
void wrong() { run(2048); }
// nvcc-guard: ignore[registers] another rule
void other() { k<<<1, 4096>>>(); }
// nvcc-guard: ignore[blocksize] no rule
void typo() { k<<<1, 8192>>>(); }
END
    run -0 nvcc-guard --guard-save=saved -c a.cu
    says 'called from a.cu:4'
    never_says a.cu:3
    says "a.cu:7: warning: this comment waives nothing: unknown rule 'blocksize': did you mean 'block-size'? [stale-entry]"
    never_says a.cu:5
    run -0 nvcc-guard check --format json saved
    json_is '[.findings[] | [.line, .rule]]' '[[2,"block-size"],[5,"stale-entry"],[6,"block-size"],[7,"stale-entry"],[8,"block-size"]]'
    json_is '[.waived[].waived_by], (.summary[0] | [.failing, .waived])' $'[["a.cu:3"]]\n[1,0]'
}

@test "one in a header, or in a relocatable object, holds at the link" {
    printf '%s\n' 'inline void go() { k<<<1, 2048>>>(); } // nvcc-guard: ignore[block-size] a test' >a.h
    printf '%s\n' '__global__ void k() {}' '#include "a.h"' 'void run() { go(); }' >a.cu
    run -0 nvcc-guard --guard-mode=strict -dc a.cu
    run -0 nvcc-guard --guard-mode=strict -dlink a.o -o linked.o
    says_nothing
}
