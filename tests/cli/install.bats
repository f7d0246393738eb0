#!/usr/bin/env bats
# install.sh and the Makefile's install, uninstall and dist, from a git clone and from the tarball.
# bats file_tags=install
load helpers
load builds

# One build serves every test. It is unoptimised only to be quick.
setup_file() {
    export CLONE="$BATS_FILE_TMPDIR/a clone" CFLAGS=-O0
    local origin=$BATS_FILE_TMPDIR/origin
    mkdir "$origin"
    cp -r "$ROOT"/{.gitignore,Makefile,README.md,install.sh,config,docs,examples,packaging,src} "$origin"
    git -C "$origin" init -q
    git -C "$origin" add .
    git -C "$origin" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm snapshot
    git clone -q "$origin" "$CLONE"
    "$CLONE/install.sh" --prefix "$BATS_FILE_TMPDIR/from clone"
    # tests/packages has the real tarball. This one is of the program that was just built.
    make -s -j2 -C "$CLONE" dist SYSROOT= PORTABLE=build
}

setup() {
    enter_project
    PREFIX="$BATS_TEST_TMPDIR/a prefix"
    STAND_INS=$BATS_TEST_TMPDIR/stand-ins
    mkdir "$STAND_INS"
}

teardown() {
    [[ ! -d $CLONE.gone ]] || mv "$CLONE.gone" "$CLONE"
}

unpack() {
    mkdir "$BATS_TEST_TMPDIR/unpacked"
    tar -C "$BATS_TEST_TMPDIR/unpacked" --strip-components=1 -xzf "$CLONE"/dist/*.tar.gz
}

files_under() {
    find "$1" -type f -printf '%P %m\n' | sort
}

guards_a_build() {
    mv "$CLONE" "$CLONE.gone"
    cp "$1"/share/nvcc-guard/examples/* .
    PATH=$1/bin:$PATH
    run -2 make NVCC=nvcc-guard
    says "[registers]"
    launch blur 256
    run -0 make -s NVCC=nvcc-guard
    is_silent
}

# stand_in NAME [BODY]: a program that records how it was called.
stand_in() {
    printf '#!/bin/sh\necho "%s $*" >>"%s/calls"\n%s\n' "$1" "$STAND_INS" "${2-}" >"$STAND_INS/$1"
    chmod +x "$STAND_INS/$1"
}

# A machine that has these programs, the stand-ins, and no other.
on_bare_machine() {
    local program
    for program in bash sh env dirname mkdir install readlink rm nproc gcc tar; do
        ln -sf "$(type -P "$program")" "$STAND_INS"
    done
    PATH=$STAND_INS "$@"
}

@test "installed from a git clone, it guards a build with the clone gone" {
    [[ -z $(git -C "$CLONE" status --porcelain) ]]
    guards_a_build "$BATS_FILE_TMPDIR/from clone"
}

@test "installed from the tarball, it guards a build with the tarball and the clone gone" {
    unpack
    "$BATS_TEST_TMPDIR/unpacked/install.sh" --prefix="$PREFIX"
    rm -r "$BATS_TEST_TMPDIR/unpacked"
    [[ -s $PREFIX/share/doc/nvcc-guard/licences/libelf.txt ]]
    diff <(files_under "$PREFIX" | grep -v -e ^share/doc/ -e '\.o ') <(files_under "$BATS_FILE_TMPDIR/from clone")
    guards_a_build "$PREFIX"
}

@test "the tarball's program needs only libc" {
    unpack
    run -0 readelf -d "$BATS_TEST_TMPDIR/unpacked/bin/nvcc-guard"
    says "libc.so"
    run -1 grep -vE '\[(lib(c|m|util|pthread)\.so|ld-linux)' <(grep NEEDED <<<"$output")
}

@test "make install honours DESTDIR and PREFIX, and make uninstall removes only what it placed" {
    local staged="$PWD/a stage/opt/my tools" file
    mkdir -p "$staged/bin"
    touch "$staged/bin/other"
    make -s -C "$CLONE" install DESTDIR="$PWD/a stage" PREFIX="/opt/my tools"
    "$staged/bin/nvcc-guard" version
    for file in share/man/man1/nvcc-guard.1 share/man/man5/nvcc-guard.5 share/zsh/site-functions/_nvcc-guard \
        share/bash-completion/completions/nvcc-guard lib/cmake/nvcc-guard/nvcc-guard-config.cmake; do
        [[ -s $staged/$file ]]
    done
    for file in "$ROOT"/config/{*.schema.json,example.yaml}; do
        cmp "$file" "$staged/share/nvcc-guard/${file##*/}"
    done
    man -M "$staged/share/man" -w 5 nvcc-guard

    make -s -C "$CLONE" uninstall DESTDIR="$PWD/a stage" PREFIX="/opt/my tools"
    [[ $(find "$staged" -type f -o -name '*nvcc-guard*') == "$staged/bin/other" ]]
}

@test "the man pages hold every word of the Markdown, and groff has no complaint" {
    local page
    for page in 1:commands 5:manifest; do
        MANWIDTH=400 LC_ALL=C man --warnings -M "$BATS_FILE_TMPDIR/from clone/share/man" "${page%:*}" nvcc-guard \
            >shown 2>complaints
        [[ ! -s complaints ]]
        # Headings, and the targets of links, are shown in another form or not at all.
        sed -E '/^(#|```)/d; s/\]\([^)]*\)//g' "$ROOT/docs/${page#*:}.md" | tac | sed '/^| ---/,+1d' |
            grep -oE '[A-Za-z0-9_]+' | sort -u >wanted
        run -0 comm -23 wanted <(grep -oE '[A-Za-z0-9_]+' shown | sort -u)
        is_silent
    done
}

@test "--demo shows the example refused and then fixed, and leaves the clone as it was" {
    run -0 "$CLONE/install.sh" --demo
    says "'blur' cannot launch"
    says "the build passes"
    [[ -z $(git -C "$CLONE" status --porcelain --ignored examples) ]]
}

@test "a user who is not root installs into ~/.local, and is told about PATH" {
    unpack
    stand_in id "echo 1000"
    HOME=$PREFIX PATH=$STAND_INS:$PATH run -0 "$BATS_TEST_TMPDIR/unpacked/install.sh"
    says "add it to PATH"
    [[ -x $PREFIX/.local/bin/nvcc-guard ]]
}

@test "missing packages are named, and installed with apt through sudo" {
    stand_in id "echo 1000"
    stand_in sudo 'exec "$@"'
    # shellcheck disable=SC2016 # for the stand-in
    stand_in apt-get '[ "$2" = update ]'
    run -1 on_bare_machine "$CLONE/install.sh" --prefix "$PREFIX"
    says "missing packages: g++ make"
    says "could not install"
    grep -qx "sudo .* apt-get .*install .* g++ make" "$STAND_INS/calls"
}

@test "without apt, missing packages are listed" {
    run -1 on_bare_machine "$CLONE/install.sh" --prefix "$PREFIX"
    says "missing packages: g++ make"
    says "install their equivalents"
}

# The tarball's install.sh, on a machine with no toolkit in the usual place.
install_without_nvcc() {
    unpack
    sed -i 's|/usr/local/cuda|/nowhere|' "$BATS_TEST_TMPDIR/unpacked/install.sh"
    unset CUDA_HOME CUDA_PATH
    on_bare_machine "$BATS_TEST_TMPDIR/unpacked/install.sh" --prefix "$PREFIX"
}

@test "with no nvcc and no conda, it says how to get one" {
    run -0 install_without_nvcc
    says "install micromamba, mamba or conda"
    [[ -x $PREFIX/bin/nvcc-guard ]]
}

@test "with no nvcc, conda-forge's is asked for, and a failed download leaves nothing" {
    # shellcheck disable=SC2016 # for the stand-in
    stand_in mamba 'mkdir -p "$5/bin"; exit 1'
    run -0 install_without_nvcc
    says "could not get a working nvcc"
    grep -qxF "mamba create -q -y -p $PREFIX/lib/nvcc-guard/cuda --override-channels -c conda-forge cuda-nvcc" \
        "$STAND_INS/calls"
    [[ ! -e $PREFIX/lib/nvcc-guard/cuda ]]
}

@test "bad usage gives status 2" {
    run -2 "$CLONE/install.sh" --prefix
    run -2 "$CLONE/install.sh" --demo --test
    says "usage:"
    run -0 "$CLONE/install.sh" --help
    says "--demo"
}
