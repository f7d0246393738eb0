#!/usr/bin/env bats
# The main job, as a new user meets it in examples/.
load helpers
load builds

setup() {
    enter_project
    cp "$ROOT"/examples/{Makefile,blur.cu,nvcc-guard.yaml} .
}

@test "make fails, fails again, and builds in silence once the launch fits" {
    use_default_dialect
    run -2 make NVCC=nvcc-guard
    says "nvcc-guard.yaml:3:"
    says "'blur' cannot launch on sm_80"
    says "[registers]"
    [[ ! -e blur.o && ! -e blur ]]

    run -2 make NVCC=nvcc-guard
    says "[registers]"

    sed -i 's/block(32, 32)/block(32, 8)/; s/\[32, 32\]/[32, 8]/' blur.cu nvcc-guard.yaml
    run -0 make -s NVCC=nvcc-guard
    is_silent
    [[ -x blur ]]
    make -q NVCC=nvcc-guard

    launch blur 1024
    run -2 make NVCC=nvcc-guard
    says "[registers]"
}

@test "nvcc alone builds the example without a word, and make clean undoes it" {
    run -0 make -s NVCC=nvcc
    is_silent
    run -1 nvcc-guard check blur
    says "[registers]"
    make -s clean
    [[ $(echo *) == "$(printf '%s\n' Makefile blur.cu nvcc-guard.yaml | sort | xargs)" ]]
}

# Runs a page's console blocks in examples/layers, and compares what they print. A YAML block becomes the manifest.
replay() {
    rm ./*
    cp "$ROOT"/examples/layers/{Makefile,layers.cu} .
    awk '/^```/ { if (kind == "yaml") print "END"; kind = substr($0, 4) }
        /^```yaml/ { print "cat >nvcc-guard.yaml <<\"END\""; next }
        kind == "yaml" { print }
        kind == "console" && /^\$ / { print "cat <<\"END\"\n" $0 "\nEND\n" substr($0, 3) }' "$1" >../page.sh
    bash -eo pipefail ../page.sh >../printed 2>&1 || { cat ../printed && return 1; }
    # A page has "..." for a warning that is printed again.
    awk '/^layers.cu/ && seen[$0]++ { print "..."; skips = 1 } !skips; !NF { skips = 0 }' ../printed >../shown
    awk '/^```/ { is_console = $0 == "```console"; next } is_console' "$1" | diff - ../shown
    diff "$ROOT/examples/layers/nvcc-guard.yaml" nvcc-guard.yaml
}

@test "the README shows what the guard prints with no manifest" {
    replay "$ROOT/README.md"
}

@test "the page on proving reaches coverage: complete, and then a lost proof or a lower ceiling fails" {
    replay "$ROOT/docs/proving.md"
    cp nvcc-guard.yaml complete.yaml
    nvcc-guard check --format json results >proved.json

    sed -i 's/100000/600000/' nvcc-guard.yaml
    run -1 nvcc-guard check results
    says "error: 'add_bias' cannot launch on A100 (sm_80) once rows is 524,281 or more"

    grep -v 'cc:\|count:\|rows:\|inputs:\|fill\|kernels:' complete.yaml >nvcc-guard.yaml
    run -1 nvcc-guard check --baseline proved.json results
    says "'add_bias' on A100: no longer proved at layers.cu:39"
    says "error: 'flip' is not proved on RTX 4090"
    run -0 nvcc-guard init --output - results
    [ "$(sed '1,/^kernels:/d' <<<"$output")" = '  - name: "fill"
    block: runtime # the largest block is 1024
    grid: runtime' ]

    grep -v 'rows:' complete.yaml >nvcc-guard.yaml
    nvcc-guard check --format json results >ceiling.json
    sed -i 's|(rows + 7) / 8|(rows + 3) / 4|; s/dim3(32, 8)/dim3(32, 4)/' layers.cu
    make -s NVCC=nvcc-guard NVCC_GUARD_SAVE=results
    run -1 nvcc-guard check --baseline ceiling.json results
    says 'ceiling of rows 524280 -> 262140'
    says '[regression]'
}
