#!/usr/bin/env bats
# In front of a cache, hits are kept and still checked. Behind one, the guard says so.
load helpers
load builds
skip_math_headers

COMPILE=(-arch=sm_80 -c heavy.cu -o heavy.o)

setup() {
    enter_project
    use_own_ccache
    cp "$DATA/heavy.cu" .
    launch heavy 512
}

teardown() {
    [[ -z ${OWN_SCCACHE-} ]] || sccache --stop-server
}

# A server of the test's own, on a free port of the loopback interface.
start_sccache() {
    unset "${!SCCACHE_@}"
    touch "$BATS_TEST_TMPDIR/sccache.conf"
    SCCACHE_SERVER_PORT=$(/usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    export SCCACHE_SERVER_PORT SCCACHE_DIR=$BATS_TEST_TMPDIR/sccache SCCACHE_CONF=$BATS_TEST_TMPDIR/sccache.conf
    sccache --start-server </dev/null 3>&- 4>&-
    OWN_SCCACHE=1
}

sccache_hits() {
    sccache --show-stats --stats-format json | jq '[.stats.cache_hits.counts[]] | add // 0'
}

# hits_are_checked COUNTER COMMAND...
hits_are_checked() {
    local hits=$1
    shift
    run -0 "$@" "${COMPILE[@]}"
    is_silent
    [[ $("$hits") == 0 ]]
    rm heavy.o
    run -0 "$@" "${COMPILE[@]}"
    is_silent
    [[ $("$hits") == 1 && -s heavy.o ]]

    launch heavy 1024
    run -1 "$@" "${COMPILE[@]}"
    says "[registers]"
    [[ $("$hits") == 2 && ! -e heavy.o ]]
}

# bats test_tags=toolkit,ccache
@test "in front of ccache" {
    hits_are_checked ccache_hits nvcc-guard ccache nvcc
}

# bats test_tags=ccache
@test "in front of ccache, when it answers with hard links" {
    CCACHE_HARDLINK=1 hits_are_checked ccache_hits nvcc-guard ccache nvcc
}

# bats test_tags=ccache
@test "in front of ccache's own link named nvcc" {
    mkdir links
    ln -s "$(command -v ccache)" links/nvcc
    PATH=$PWD/links:$PATH hits_are_checked ccache_hits nvcc-guard
}

# bats test_tags=ccache
@test "in front of ccache, with its settings before the compiler" {
    ccache --help | grep -qF KEY=VALUE || skip "this ccache takes no settings there"
    hits_are_checked ccache_hits nvcc-guard ccache sloppiness=time_macros nvcc
}

@test "in front of sccache" {
    start_sccache
    hits_are_checked sccache_hits nvcc-guard sccache nvcc
}

# bats test_tags=ccache
@test "a hit still has its spill bytes, and names the manifest in its depfile" {
    nvcc-guard ccache nvcc "${COMPILE[@]}" -MD -MF heavy.d
    rm heavy.o heavy.d
    manifest "kernels: [{name: heavy, block: 512, max_spill_bytes: 0}]"
    run -1 nvcc-guard ccache nvcc "${COMPILE[@]}" -MD -MF heavy.d
    says "[budget]"
    launch heavy 512
    nvcc-guard ccache nvcc "${COMPILE[@]}" -MD -MF heavy.d
    [[ $(ccache_hits) == 2 ]]
    # Once as a prerequisite, and once as an empty rule.
    [[ $(grep -c nvcc-guard.yaml heavy.d) == 2 ]]
}

# bats test_tags=ccache
@test "behind ccache, a miss and a stale hit both say how to order the two" {
    run -0 ccache nvcc-guard "${COMPILE[@]}"
    says "[unchecked]"
    says "nvcc-guard ccache nvcc"
    says CMAKE_PROJECT_INCLUDE
    launch heavy 1024
    run ccache nvcc-guard "${COMPILE[@]}"
    says "nvcc-guard ccache nvcc"
}

# bats test_tags=ccache
@test "behind ccache with the manifest in CCACHE_EXTRAFILES, all is well" {
    export CCACHE_EXTRAFILES=$PWD/nvcc-guard.yaml
    run -0 ccache nvcc-guard "${COMPILE[@]}"
    is_silent
    run -0 ccache nvcc-guard "${COMPILE[@]}"
    is_silent
    [[ $(ccache_hits) == 1 ]]
    launch heavy 1024
    run -1 ccache nvcc-guard "${COMPILE[@]}"
    says "[registers]"
}

@test "behind sccache, the guard says how to order the two" {
    start_sccache
    mkdir links
    ln -s "$GUARD" links/nvcc
    run -0 sccache "$PWD/links/nvcc" "${COMPILE[@]}"
    says "[unchecked]"
    says "nvcc-guard sccache nvcc"
}

# An nvcc that counts how often the guard asks for the front end's steps, and a launch that cannot run.
prepare_inferred_launch() {
    rm nvcc-guard.yaml
    mkdir tools
    # shellcheck disable=SC2016 # the script expands these
    printf '#!/bin/sh\ncase "$*" in *-dryrun*) echo >>"%s/readings";; esac\nexec "%s" "$@"\n' "$PWD" "$(command -v nvcc)" >tools/nvcc
    chmod +x tools/nvcc
    echo '#define BLOCK 1024' >block.h
    printf '%s\n' '#include "block.h"' 'void run(float *p, int n) { heavy<<<1, n < BLOCK ? n : BLOCK>>>(p, 1); }' \
        'void fixed(float *p) { heavy<<<1, BLOCK>>>(p, 1); }' >>heavy.cu
    THROUGH_CACHE=(nvcc-guard ccache "$PWD/tools/nvcc")
}

readings() {
    wc -l <readings
}

# bats test_tags=ccache
@test "a hit says what the miss said without reading the source again, whatever befalls the store" {
    prepare_inferred_launch
    run -0 "${THROUGH_CACHE[@]}" "${COMPILE[@]}"
    says "[registers]"
    local first=$output
    run -0 "${THROUGH_CACHE[@]}" "${COMPILE[@]}"
    [[ $output == "$first" && $(ccache_hits) == 1 && $(readings) == 1 ]]

    sed -i 's/1024/128/g' "$XDG_CACHE_HOME"/nvcc-guard/launches/*/*
    run -0 "${THROUGH_CACHE[@]}" "${COMPILE[@]}"
    [[ $output == "$first" && $(readings) == 2 ]]
    XDG_CACHE_HOME=$PWD/block.h run -0 "${THROUGH_CACHE[@]}" "${COMPILE[@]}"
    [[ $output == "$first" && $(readings) == 3 ]]
}

# bats test_tags=ccache
@test "what was read is not recalled after an edit of a header, even if the output is the same" {
    prepare_inferred_launch
    local phase
    for phase in -c -cubin; do
        echo '#define BLOCK 1024' >block.h
        run -0 "${THROUGH_CACHE[@]}" -arch=sm_80 "$phase" heavy.cu
        says "[registers]"
        echo '#define BLOCK 128' >block.h
        run -0 "${THROUGH_CACHE[@]}" -arch=sm_80 "$phase" heavy.cu
        is_silent
    done
}

# bats test_tags=toolkit,ccache
@test "a miss of ccache runs the front end once, and the store is the user's alone" {
    prepare_inferred_launch
    # shellcheck disable=SC2016 # the script expands these
    printf '#!/bin/sh\ncase "$*" in *" -E "*cpp4.ii*) echo >>"%s/front-ends";; esac\nexec g++ "$@"\n' "$PWD" >tools/g++-counted
    chmod +x tools/g++-counted
    run -0 "${THROUGH_CACHE[@]}" -ccbin "$PWD/tools/g++-counted" "${COMPILE[@]}"
    says "[registers]"
    [[ $(wc -l <front-ends) == 1 ]]
    [[ $(stat -c %a "$XDG_CACHE_HOME/nvcc-guard") == 700 ]]
}

# bats test_tags=ccache
@test "ccache's own prefix_command still runs" {
    prepare_inferred_launch
    # shellcheck disable=SC2016 # the script expands it
    printf '#!/bin/sh\ntouch "%s/prefixed"\nexec "$@"\n' "$PWD" >tools/prefix
    chmod +x tools/prefix
    echo "prefix_command = $PWD/tools/prefix" >ccache.conf
    CCACHE_CONFIGPATH=$PWD/ccache.conf run -0 "${THROUGH_CACHE[@]}" "${COMPILE[@]}"
    says "[registers]"
    [[ -e prefixed ]]
}

@test "after a hit through sccache, a launch in an edited header has its new line" {
    start_sccache
    rm nvcc-guard.yaml
    echo 'void run(float *p) { heavy<<<1, 1024>>>(p, 1); }' >run.h
    echo '#include "run.h"' >>heavy.cu
    run -0 nvcc-guard sccache nvcc "${COMPILE[@]}"
    says "run.h:1: warning"
    sed -i '1i // A comment.' run.h
    run -0 nvcc-guard sccache nvcc "${COMPILE[@]}"
    says "run.h:2: warning"
}
