#!/usr/bin/env bats
# Relocatable code: lower bounds at the compile, and the verdict at the device link.
# bats file_tags=toolkit
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cp "$DATA"/rdc/* "$DATA/h100/callee.cu" "$DATA/heavy.cu" .
}

setup_file() {
    nvcc -arch=sm_80 -dc "$DATA/h100/callee.cu" -o "$BATS_FILE_TMPDIR/callee.o"
    nvcc -c "$DATA/rdc/main.cpp" -o "$BATS_FILE_TMPDIR/main.o"
}

# The build folder shares no parent with the sources, so no search from it can find the manifest.
enter_build_folder() {
    SOURCES=$PWD
    mkdir "$BATS_TEST_TMPDIR/build"
    cd "$BATS_TEST_TMPDIR/build" || return
    cp "$BATS_FILE_TMPDIR"/*.o .
}

@test "every launch recorded on an H100 with -rdc gets the GPU's verdict and blocks per SM" {
    use_default_dialect
    local table=$DATA/h100/rdc.tsv
    awk -F'\t' 'NR == 1 { print "targets: [{arch: sm_90, sms: 132, memory: 80 GiB}]\ncoverage: none\nkernels:" }
        NR > 1 { printf "  - {name: %s, label: row %d, grid: [%s], block: [%s], dynamic_smem: %s}\n", $1, NR, $5, $6, $7 }' \
        "$table" >nvcc-guard.yaml
    run -0 nvcc-guard --guard-mode=warn --guard-save=saved -arch=sm_90 -rdc=true -shared -Xcompiler -fPIC \
        "$DATA/h100/kernels.cu" callee.cu -o linked.so
    awk -F'\t' 'NR > 1 { print "row " NR, $2, $3, $4, ($12 == "ok" ? "fits " $14 : "fails") }' "$table" | sort >expected
    [[ $(wc -l <expected) == 79 ]]

    # shellcheck disable=SC2016 # jq's variable
    local rows='.kernels[] | . as $k | .launches[] | select(.label)
        | [.label, $k.registers, $k.static_smem, $k.stack, .verdict, (select(.verdict == "fits") | .blocks_per_sm)]
        | map(tostring) | join(" ")'
    jq -r "$rows" saved/*.json | sort | diff expected -
    run -1 nvcc-guard check --format json linked.so
    jq -r "$rows" <<<"$output" | sort | diff expected -
}

@test "a launch that already fails at -dc is an error" {
    launch heavy 1024
    run -1 nvcc-guard -arch=sm_80 -dc heavy.cu
    says "[registers]"
    [[ ! -e heavy.o ]]
}

@test "the device link gives the verdict, in a build folder outside the sources" {
    launch caller 1024
    enter_build_folder
    run -0 nvcc-guard -arch=sm_80 -dc "$SOURCES/caller.cu"
    is_silent
    [[ $(echo caller*) == "caller.o caller.o.guard" ]]

    run -1 nvcc-guard -arch=sm_80 -dlink caller.o callee.o -o linked.o
    says "'caller' cannot launch"
    says "nvcc-guard.yaml:1:"
    [[ ! -e linked.o && -e caller.o && -e callee.o ]]

    run -1 nvcc-guard -arch=sm_80 main.o caller.o callee.o -o program
    says "[registers]"
    [[ ! -e program ]]

    # The link reads the manifest as it is now.
    (cd "$SOURCES" && launch caller 256)
    run -0 nvcc-guard -arch=sm_80 main.o caller.o callee.o -o program
    is_silent
    [[ -x program ]]
}

@test "the device link judges the members of an archive" {
    launch caller 1024
    enter_build_folder
    nvcc-guard -arch=sm_80 -dc "$SOURCES/caller.cu"
    nvcc-guard -lib caller.o callee.o -o libkernels.a
    run -1 nvcc-guard -arch=sm_80 main.o libkernels.a -o program
    says "'caller' cannot launch"
    run -1 nvcc-guard -arch=sm_80 main.o -L. -lkernels -o program
    says "'caller' cannot launch"
}

@test "an entry's file still matches at the device link" {
    manifest "kernels: [{name: caller, file: '*caller.cu', block: 1024}]"
    enter_build_folder
    nvcc-guard -arch=sm_80 -dc "$SOURCES/caller.cu" -o renamed.o
    run -1 nvcc-guard -arch=sm_80 -dlink renamed.o callee.o
    says "[registers]"
}

@test "one command that compiles and links is judged on the final figures" {
    launch caller 1024
    run -1 nvcc-guard -arch=sm_80 -rdc=true caller.cu "$BATS_FILE_TMPDIR"/*.o
    says "[registers]"
    [[ ! -e a.out && -z $(find . -name '*.guard') ]]
}

@test "a link does not judge finished objects again" {
    nvcc -arch=sm_80 -c heavy.cu
    launch heavy 1024
    run -0 nvcc-guard -arch=sm_80 heavy.o "$DATA/projects/modes/host.c"
    is_silent
}

@test "a damaged OUTPUT.guard costs a warning, not the link" {
    enter_build_folder
    nvcc-guard -arch=sm_80 -dc "$SOURCES/caller.cu" --guard-infer=never
    for size in 20 0; do
        truncate -s "$size" caller.o.guard
        run -0 nvcc-guard -arch=sm_80 -dlink -cubin caller.o callee.o
        says "caller.o.guard: warning"
    done
}

@test "a copied checkout answers to its own manifest, whatever bytes its path has" {
    local old=$'old \xff%41\n' new=$'deeper/new \xfe'
    mkdir -p "$old"/{.git,build} "$old"/$'src \xfd' deeper
    cp caller.cu "$old"/src*
    echo 'void wide() { caller<<<1, 512>>>(0, 0); }' | tee -a "$old"/src*/caller.cu >/dev/null
    (cd "$old"/src* && launch caller 256)
    (cd "$old/build" && nvcc-guard --guard-infer=always -arch=sm_80 -dc ../src*/caller.cu)
    cp -r "$old" "$new"
    cd "$new/build"
    local link=(nvcc-guard -arch=sm_80 -dlink -cubin caller.o "$BATS_FILE_TMPDIR/callee.o")
    (cd ../src* && launch caller 1024)
    run -1 "${link[@]}"
    says "1024 threads"
    # With no manifest of its own, the launches that were read still count, though the copy changed the dates.
    rm ../src*/nvcc-guard.yaml
    touch caller.o
    run -0 "${link[@]}"
    says "512 threads"
    says "read from the source"
}

@test "LTO: the device link refuses a launch that cannot run" {
    needs_lto
    launch caller 1024
    enter_build_folder
    run -0 nvcc-guard -arch=sm_80 -dc -dlto "$SOURCES"/{caller,callee}.cu
    is_silent
    run -1 nvcc-guard -arch=sm_80 -dlto main.o caller.o callee.o -o program
    says "[registers]"
    [[ ! -e program ]]
}

@test "LTO: a cubin beside the LTO code is no lower bound" {
    launch shrinks 1024
    run -1 nvcc-guard -arch=sm_80 -dc shrinks.cu
    says "[registers]"
    run -0 nvcc-guard -gencode 'arch=compute_80,code=[sm_80,lto_80]' -dc shrinks.cu unwanted.cu
    is_silent

    run -1 nvcc-guard -arch=sm_80 shrinks.o unwanted.o
    says "[registers]"
    needs_lto
    run -0 nvcc-guard -arch=sm_80 -dlto shrinks.o unwanted.o
    is_silent
}
