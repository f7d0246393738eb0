#!/usr/bin/env bats
# The recipes of docs/build-systems.md, with the real tools.
# bats file_tags=build-system
load helpers
load builds
skip_math_headers

# CMake's survey of the compilers takes longer than most of these builds, so it is done once.
setup_file() {
    cmake -S "$DATA/projects/cmake" -B "$BATS_FILE_TMPDIR/surveyed" -DCMAKE_CUDA_ARCHITECTURES=80-real
}

setup() {
    enter_project
    use_own_ccache
    OUT=$BATS_TEST_TMPDIR/out
    cp "$DATA/heavy.cu" .
}

# edit_is_rechecked KERNEL BUILD...: only the manifest changes, so only its timestamp can cause the work.
edit_is_rechecked() {
    local kernel=$1
    shift
    launch "$kernel" 256
    run -0 "$@"
    never_says "warning:"
    launch "$kernel" 1024
    run ! "$@"
    says "'$kernel' cannot launch"
    run ! "$@"
    says "'$kernel' cannot launch"
}

# configure GENERATOR SHAPE OPTION...: out of tree, against an installed guard whose prefix holds a space.
configure() {
    local prefix="$BATS_TEST_TMPDIR/a prefix"
    "$ROOT/install.sh" --copy "$GUARD" "$prefix"
    cp -r "$DATA"/projects/cmake/* "$DATA"/rdc/{caller.cu,main.cpp} "$DATA/h100/callee.cu" .
    [[ -f nvcc-guard.yaml ]] || manifest ""
    if [[ $* != *-DCMAKE_CUDA_COMPILER=* ]]; then
        mkdir -p "$OUT/CMakeFiles"
        cp -r "$BATS_FILE_TMPDIR"/surveyed/CMakeFiles/[0-9]* "$OUT/CMakeFiles"
        set -- "$@" -DCMAKE_PLATFORM_INFO_INITIALIZED=1
    fi
    cmake -S . -B "$OUT" -G "$1" -DSHAPE="$2" -DCMAKE_CUDA_ARCHITECTURES=80-real -DCMAKE_PREFIX_PATH="$prefix" \
        -DPACKAGE=nvcc-guard "${@:3}"
}

@test "Make: a depfile carries the manifest, its includes and their removal" {
    mkdir "odd #1 \$folder"
    manifest 'include: ["odd #1 $''folder/more.yaml"]'
    echo "kernels: [{name: heavy, block: 512}]" >"odd #1 \$folder/more.yaml"
    printf '%s\n' 'heavy.o: heavy.cu; nvcc-guard -arch=sm_80 -MMD -c heavy.cu' '-include heavy.d' >Makefile
    make
    make -q
    touch odd*/more.yaml
    run -1 make -q
    rm -r odd*
    launch heavy 1024
    run -2 make
    says "[registers]"
}

@test "Make: with no depfile, one line adds the manifest" {
    printf '%s\n' 'heavy.o: heavy.cu; nvcc-guard -arch=sm_80 -c heavy.cu' 'heavy.o: nvcc-guard.yaml' >Makefile
    edit_is_rechecked heavy make
}

@test "Ninja: a depfile carries the manifest" {
    # shellcheck disable=SC2016 # Ninja's variables
    printf '%s\n' 'rule nvcc' '  command = nvcc-guard -arch=sm_80 -MD -MF $out.d -c $in -o $out' \
        '  depfile = $out.d' '  deps = gcc' 'build heavy.o: nvcc heavy.cu' >build.ninja
    launch heavy 512
    ninja
    run -0 ninja
    says "no work to do"
    launch heavy 1024
    run -1 ninja
    says "[registers]"
}

@test "CMake module, Ninja: a separable program is refused at its device link" {
    configure Ninja separable
    edit_is_rechecked caller cmake --build "$OUT"
    [[ -z $(find "$OUT" -name cmake_device_link.o) ]]
}

@test "CMake module, Makefiles: a static library is refused at the device link of its user" {
    configure "Unix Makefiles" library -DPACKAGE=NvccGuard -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY="$OUT/archives"
    edit_is_rechecked caller cmake --build "$OUT"
}

@test "CMake module, Ninja: MANIFEST reaches the device link of a library's user" {
    mkdir "it's here"
    echo "kernels: [{name: caller, block: 1024}]" >"it's here/limits.yaml"
    configure Ninja library -DMANIFEST="it's here/limits.yaml"
    run ! cmake --build "$OUT"
    says "limits.yaml:1:"
    sed -i s/1024/256/ "it's here/limits.yaml"
    cmake --build "$OUT"
    [[ -x $OUT/program ]]
}

@test "CMake module: objects built before the call was added are checked" {
    launch heavy 1024
    configure "Unix Makefiles" whole -DPACKAGE=
    cmake --build "$OUT"
    cmake -B "$OUT" -DPACKAGE=nvcc-guard
    run ! cmake --build "$OUT"
    says "[registers]"
}

@test "CMake module: a ccache launcher stays, behind the guard" {
    configure Ninja whole -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache
    edit_is_rechecked heavy cmake --build "$OUT"
    [[ $(ccache_hits) == 2 ]]

    launch heavy 256
    cmake -B "$OUT" -DCMAKE_CUDA_COMPILER_LAUNCHER= -DRULE_LAUNCHER=ccache
    edit_is_rechecked heavy cmake --build "$OUT"
    [[ $(ccache_hits) == 5 ]]
}

@test "CMake module: CUDA may be enabled in the target's folder alone" {
    launch heavy 1024
    configure Ninja subfolder
    run ! cmake --build "$OUT"
    says "[registers]"
}

# bats test_tags=ccache
@test "CMake: a whole project is guarded with no edit, to its device link, and keeps its own ccache's hits" {
    "$ROOT/install.sh" --copy "$GUARD" "$BATS_TEST_TMPDIR/a prefix"
    configure Ninja separable -DPACKAGE= -DRULE_LAUNCHER=ccache \
        -DCMAKE_PROJECT_INCLUDE="$("$BATS_TEST_TMPDIR/a prefix/bin/nvcc-guard" cmake-include)"
    edit_is_rechecked caller cmake --build "$OUT"
    [[ $(ccache_hits) == 2 ]]
}

@test "CMake, Makefiles: the guard as the compiler, whose probes it leaves alone" {
    export NVCC_GUARD_MODE=strict
    configure "Unix Makefiles" separable -DPACKAGE= -DCMAKE_CUDA_COMPILER="$GUARD"
    edit_is_rechecked caller cmake --build "$OUT"
}

@test "CMake, Ninja: the guard as the compiler reaches a static library's device link" {
    configure Ninja library -DPACKAGE= -DCMAKE_CUDA_COMPILER="$GUARD" -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY="$OUT/archives"
    edit_is_rechecked caller cmake --build "$OUT"
}

@test "Meson: a native file, and one line that rechecks an edit of the manifest" {
    cp "$DATA"/projects/meson/* .
    launch heavy 1024
    # Left to find a C++ compiler, Meson would start the user's sccache.
    CXX=g++ meson setup --buildtype release --native-file guard.ini "$OUT"
    run ! meson compile -C "$OUT"
    says "[registers]"
    edit_is_rechecked heavy meson compile -C "$OUT"
}
