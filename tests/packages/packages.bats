#!/usr/bin/env bats
# The packages in dist/, each installed away from the checkout. `make test-packages` builds them first.
load ../cli/helpers
load ../cli/builds

setup() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}
    enter_project
    # The sysroots are there.
    XDG_CACHE_HOME=$cache
    use_default_dialect
    PREFIX=$BATS_TEST_TMPDIR/prefix
    VERSION=$("$GUARD" version | cut -d' ' -f2)
    # Only an installed guard may be found.
    PATH=$PREFIX/bin:${PATH#*:}
}

unpack() {
    mkdir "$2"
    tar -C "$2" --strip-components=1 -xzf "$ROOT/dist/nvcc-guard-$VERSION-linux-$1.tar.gz"
}

sysroot_of() {
    echo "${XDG_CACHE_HOME:-$HOME/.cache}/nvcc-guard/glibc-$1/$1-conda-linux-gnu/sysroot"
}

refuses_the_example_and_passes_its_fix() {
    [[ $(type -P nvcc-guard) == "$PREFIX/bin/nvcc-guard" ]]
    cp "$PREFIX"/share/nvcc-guard/examples/* .
    run -2 make NVCC=nvcc-guard
    says "'blur' cannot launch"
    sed -i 's/block(32, 32)/block(32, 8)/; s/\[32, 32\]/[32, 8]/' blur.cu nvcc-guard.yaml
    run -0 make -s NVCC=nvcc-guard
    is_silent
}

# has_notices_and_relinks LIBRARY...
has_notices_and_relinks() {
    local documents=$PREFIX/share/doc/nvcc-guard library
    for library in "$@" GPL-2 LGPL-2.1; do
        [[ -s $documents/licences/$library.txt ]]
    done
    [[ $(grep -c '^[a-z0-9-]*=[0-9]' "$documents/licences/versions.txt") == "$(printf '%s\n' "$@" | grep -cv GPL)" ]]
    rm "$PREFIX/bin/nvcc-guard" nvcc-guard.yaml
    LIBRARIES=$PWD env -C "$PREFIX" sh -c "$(grep '^cc ' "$documents/docs/libraries.md")"
    run -1 nvcc-guard check "$DATA/results/version-1.json"
    says '[registers]'
}

ALL_LIBRARIES=(libyaml libelf zlib1g libzstd liblz4 libjansson libiberty libunistring LGPL-3 GPL-3)

@test "the tarball" {
    unpack "$(uname -m)" unpacked
    unpacked/install.sh --prefix "$PREFIX"
    rm -r unpacked
    refuses_the_example_and_passes_its_fix
    has_notices_and_relinks "${ALL_LIBRARIES[@]}"
}

@test "the tarball's program runs on glibc 2.28" {
    local libraries
    libraries=$(sysroot_of "$(uname -m)")/lib64
    unpack "$(uname -m)" unpacked
    run -1 "$libraries/ld-2.28.so" --inhibit-cache --library-path "$libraries" unpacked/bin/nvcc-guard check \
        "$DATA/results/version-1.json"
    says '[registers]'
    [[ $(objdump -T unpacked/bin/nvcc-guard | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1) =~ ^GLIBC_2\.(1[0-9]|2[0-8])$ ]]
}

@test "the wheel, whose CMake module is found from PATH" {
    /usr/bin/python3 -m venv "$PREFIX"
    "$PREFIX/bin/pip" install -q --no-index --find-links "$ROOT/dist" "nvcc-guard==$VERSION"
    refuses_the_example_and_passes_its_fix
    printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p NONE)' 'find_package(nvcc-guard REQUIRED)' >CMakeLists.txt
    cmake -B build
    grep -qx "NVCC_GUARD_EXECUTABLE:FILEPATH=$PREFIX/bin/nvcc-guard" build/CMakeCache.txt
    [[ $(nvcc-guard cmake-include) == "$PREFIX"/* ]]
    has_notices_and_relinks "${ALL_LIBRARIES[@]}"
}

@test "the Debian package, which uses the system's libraries" {
    local package=("$ROOT/dist/nvcc-guard_${VERSION}_"*.deb)
    dpkg-deb -x "${package[0]}" root
    mv root/usr "$PREFIX"
    run -0 dpkg-deb -f "${package[0]}" Depends
    [[ $output == *libelf*libjansson*liblz4*libunistring*libyaml*libzstd*zlib* ]]
    apt-get -s install "${package[0]}"
    refuses_the_example_and_passes_its_fix
    has_notices_and_relinks libiberty
}

@test "lintian finds no error" {
    lintian --allow-root --fail-on error "$ROOT/dist/nvcc-guard_${VERSION}_"*.deb
}

@test "the AArch64 tarball's check prints the same bytes" {
    local run_it=() format
    [[ $(uname -m) == aarch64 ]] || run_it=(qemu-aarch64 -L "$(sysroot_of aarch64)")
    make -s -j"$(nproc)" -C "$ROOT" dist ARCH=aarch64
    unpack aarch64 unpacked
    nvcc -arch=sm_90 -c -Xfatbin -compress-all "$DATA/heavy.cu"
    manifest 'targets: [H100, sm_86]' 'kernels: [{name: "*", block: 1024, dynamic_smem: 47 KiB, min_occupancy: 75%}]'
    for format in text json sarif; do
        local words=(check --format "$format" heavy.o "$DATA/logs" "$DATA/results" --manifest nvcc-guard.yaml)
        run -1 "${run_it[@]}" unpacked/bin/nvcc-guard "${words[@]}"
        says 'too many registers'
        [[ $output == "$("$GUARD" "${words[@]}")" ]]
    done
}
