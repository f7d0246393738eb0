#!/usr/bin/env bash
# Sets up nvcc-guard on a fresh machine, from a checkout or from the unpacked release tarball.
set -euo pipefail

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CACHE=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/nvcc-guard

# Debian's name for each package, then how to tell on any system that it is there.
BUILD_PACKAGES=(
    gcc:command:gcc g++:command:g++ make:command:make
    libyaml-dev:library:libyaml.a libelf-dev:library:libelf.a zlib1g-dev:library:libz.a
    libzstd-dev:library:libzstd.a liblz4-dev:library:liblz4.a libjansson-dev:library:libjansson.a
    libiberty-dev:library:libiberty.a libunistring-dev:library:libunistring.a
)
TEST_PACKAGES=(
    libcmocka-dev:library:libcmocka.so bats:command:bats parallel:command:parallel jq:command:jq git:command:git
    cmake:command:cmake ninja-build:command:ninja meson:command:meson ccache:command:ccache
    sccache:command:sccache clang:command:clang zsh:command:zsh man-db:command:mandb
    libxml2-utils:command:xmllint time:command:time
    python3-yaml:python:yaml python3-jsonschema:python:jsonschema python3-junitparser:python:junitparser
)

PACKAGING_PACKAGES=(
    dpkg-dev:command:dpkg-shlibdeps lintian:command:lintian python3-wheel:python:wheel python3-venv:python:ensurepip
)

# Each file in a checkout, then its place under the prefix. The tarball is laid out like a prefix.
FILES=(
    docs/commands.md:share/man/man1/nvcc-guard.1
    docs/manifest.md:share/man/man5/nvcc-guard.5
    config/cmake/nvcc-guard-config.cmake:lib/cmake/nvcc-guard/nvcc-guard-config.cmake
    config/cmake/guard-all.cmake:lib/cmake/nvcc-guard/guard-all.cmake
    config/cmake/NvccGuardConfig.cmake:lib/cmake/NvccGuard/NvccGuardConfig.cmake
    config/completion.bash:share/bash-completion/completions/nvcc-guard
    config/completion.zsh:share/zsh/site-functions/_nvcc-guard
    config/manifest.schema.json:share/nvcc-guard/manifest.schema.json
    config/results.schema.json:share/nvcc-guard/results.schema.json
    config/example.yaml:share/nvcc-guard/example.yaml
    examples/Makefile:share/nvcc-guard/examples/Makefile
    examples/blur.cu:share/nvcc-guard/examples/blur.cu
    examples/nvcc-guard.yaml:share/nvcc-guard/examples/nvcc-guard.yaml
)
declare -A MAN_NAMES=(
    [1]='nvcc-guard - fail a CUDA build whose kernel launch cannot run'
    [5]="nvcc-guard.yaml - how a project's CUDA kernels are launched"
)
OWN_FOLDERS=(share/nvcc-guard/examples share/nvcc-guard lib/cmake/nvcc-guard lib/cmake/NvccGuard lib/nvcc-guard)
OWN_TOOLKIT=lib/nvcc-guard/cuda
NOTICES=(share/doc/nvcc-guard lib/nvcc-guard/nvcc-guard.o)

usage() {
    cat <<'END'
usage: ./install.sh [--prefix DIR]   build and install (default: /usr/local for root, else ~/.local)
       ./install.sh --demo           show a build refused, then fixed
       ./install.sh --test           run the tests
       ./install.sh --prepare-tests  get all that the tests and the packages need, and run none

Each installs the packages that it lacks, and conda-forge's nvcc if there is no other. None needs a GPU.

For the Makefile and packagers; these only touch files under ROOT:
       ./install.sh --copy PROGRAM ROOT
       ./install.sh --remove ROOT
END
}

note() {
    printf 'install.sh: %s\n' "$@" >&2
}

die() {
    note "$@"
    exit 1
}

bad_usage() {
    note "$1"
    usage >&2
    exit 2
}

has_command() {
    type -P "$1" >/dev/null
}

is_checkout() {
    [[ -d $HERE/src ]]
}

is_root() {
    [[ $(id -u) == 0 ]]
}

is_present() {
    local kind=$1 name=$2
    case $kind in
    command) has_command "$name" ;;
    library) [[ $(gcc -print-file-name="$name" 2>/dev/null) == /* ]] ;;
    python) /usr/bin/python3 -c "import $name" 2>/dev/null ;;
    esac
}

provide_packages() {
    local row package kind name missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for row; do
        IFS=: read -r package kind name <<<"$row"
        is_present "$kind" "$name" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    note "missing packages: ${missing[*]}"
    has_command apt-get ||
        die "those are Debian's names: install their equivalents, with static libraries, and run this again"
    if ! is_root; then
        has_command sudo || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source fails the update, but seldom the install.
    "${apt[@]}" update || note "could not update every package list"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" || die "could not install: ${missing[*]}"
}

# Looks where the guard does, then in the toolkit given.
find_nvcc() {
    local nvcc
    while read -r nvcc; do
        [[ -x $nvcc ]] || continue
        nvcc=$(readlink -f "$nvcc")
        [[ ${nvcc##*/} =~ ^(nvcc-guard|ccache|sccache)$ ]] || { echo "$nvcc" && return; }
    done < <(
        type -aP "${NVCC_GUARD_NVCC:-nvcc}" || true
        printf '%s/bin/nvcc\n' ${CUDA_HOME:+"$CUDA_HOME"} ${CUDA_PATH:+"$CUDA_PATH"} /usr/local/cuda "$1"
    )
    return 1
}

can_build() {
    "$1/bin/nvcc" -shared -Xcompiler -fPIC -x cu /dev/null -o "$1/probe.so" && rm "$1/probe.so"
}

# The system's gcc is better, since it built what the user links with. Where it is absent or too new for
# nvcc, a script puts the one that conda brought first on nvcc's PATH, so that nothing has to be activated.
provide_host_compiler() {
    local toolkit=$1 program
    can_build "$toolkit" 2>/dev/null && return
    mkdir "$toolkit/host"
    for program in "$toolkit"/bin/*-conda-linux-gnu-{gcc,g++,ar}; do
        ln -s "$program" "$toolkit/host/${program##*-gnu-}"
    done
    mv "$toolkit/bin/nvcc" "$toolkit/bin/nvcc.real"
    # shellcheck disable=SC2016 # for the script
    printf '#!/usr/bin/env bash\nPATH=%q:$PATH exec %q "$@"\n' "$toolkit/host" "$toolkit/bin/nvcc.real" |
        install -m 755 /dev/stdin "$toolkit/bin/nvcc"
    can_build "$toolkit"
}

find_conda() {
    type -P micromamba || type -P mamba || type -P conda
}

fetch_toolkit() {
    local toolkit=$1 conda
    if ! conda=$(find_conda); then
        note "there is no nvcc: install NVIDIA's CUDA toolkit and put its bin on PATH," \
            "or install micromamba, mamba or conda and run this again to get conda-forge's"
        return 1
    fi
    note "there is no nvcc: getting conda-forge's into $toolkit"
    if ! { "$conda" create -q -y -p "$toolkit" --override-channels -c conda-forge cuda-nvcc >&2 &&
        provide_host_compiler "$toolkit"; }; then
        # The next run would take half a toolkit for a whole one.
        rm -rf "$toolkit"
        note "could not get a working nvcc from conda-forge: install g++ and run this again, or NVIDIA's toolkit"
        return 1
    fi
}

put_nvcc_on_path() {
    local nvcc
    find_nvcc "$CACHE/cuda" >/dev/null || fetch_toolkit "$CACHE/cuda" || exit 1
    nvcc=$(find_nvcc "$CACHE/cuda")
    [[ $(type -P nvcc) == "$nvcc" ]] || PATH=${nvcc%/*}:$PATH
}

# Leaves the program in $HERE/bin, where the tarball already has it.
build() {
    is_checkout || return 0
    provide_packages "${BUILD_PACKAGES[@]}" "$@"
    note "building"
    make -s -C "$HERE" -j"$(nproc)" BIN=bin
}

source_of() {
    if is_checkout; then echo "$HERE/${1%:*}"; else echo "$HERE/${1#*:}"; fi
}

place() {
    local mode=$1 from=$2 to=$3
    if [[ $from == *.md && $to == *.[15] ]]; then
        awk -v section="${to##*.}" -v name="${MAN_NAMES[${to##*.}]}" -f "$HERE/docs/man.awk" <"$from" |
            install -D -m "$mode" /dev/stdin "$to"
    elif [[ ! $from -ef $to ]]; then
        install -D -m "$mode" -- "$from" "$to"
    fi
}

copy_files() {
    local program=$1 root=$2 row
    place 755 "$program" "$root/bin/nvcc-guard"
    for row in "${FILES[@]}"; do
        place 644 "$(source_of "$row")" "$root/${row#*:}"
    done
    # The tarball's program has libraries linked in, whose notices go with it.
    is_checkout || [[ $HERE -ef $root ]] || tar -C "$HERE" -c "${NOTICES[@]}" | tar -C "$root" -x --no-same-owner
}

remove_files() {
    local root=$1 row folder
    for row in bin/nvcc-guard "${FILES[@]}"; do
        rm -f -- "$root/${row#*:}"
    done
    for row in "$OWN_TOOLKIT" "${NOTICES[@]}"; do
        rm -rf -- "${root:?}/$row"
    done
    for folder in "${OWN_FOLDERS[@]}"; do
        [[ ! -d $root/$folder ]] || rmdir --ignore-fail-on-non-empty -- "$root/$folder"
    done
}

install_into() {
    local prefix=$1
    # The shell leaves the tilde of --prefix=~/tools alone.
    [[ $prefix != \~/* ]] || prefix=$HOME/${prefix#*/}
    { mkdir -p -- "$prefix/bin" && [[ -w $prefix/bin ]]; } ||
        die "cannot write to $prefix: use sudo, or choose another --prefix"
    prefix=$(cd -- "$prefix" && pwd)
    build
    copy_files "$HERE/bin/nvcc-guard" "$prefix"
    find_nvcc "$prefix/$OWN_TOOLKIT" >/dev/null || fetch_toolkit "$prefix/$OWN_TOOLKIT" ||
        note "until then, only 'nvcc-guard check' and 'nvcc-guard explain' will work"
    note "installed $prefix/bin/nvcc-guard"
    [[ :$PATH: == *":$prefix/bin:"* ]] || note "add it to PATH: export PATH=$(printf %q "$prefix/bin"):\$PATH"
}

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

demo() {
    local row
    build
    provide_packages make:command:make
    put_nvcc_on_path
    PATH=$HERE/bin:$PATH
    unset NVCC_GUARD_MODE NVCC_GUARD_MANIFEST NVCC_GUARD_TARGETS MAKEFLAGS MAKELEVEL
    SCRATCH=$(mktemp -d)
    trap 'rm -rf "$SCRATCH"' EXIT
    for row in "${FILES[@]}"; do
        [[ $row != examples/* ]] || cp "$(source_of "$row")" "$SCRATCH"
    done
    cd "$SCRATCH"

    echo "In a copy of examples/. nvcc compiles blur.cu without a word, but no GPU can launch it:"
    show cat nvcc-guard.yaml
    if show make NVCC=nvcc-guard; then
        die "the guard should have refused that build"
    fi
    printf '\nRefused. Now with a smaller block, in the program and in the manifest:\n'
    sed -i 's/block(32, 32)/block(32, 8)/; s/block: \[32, 32\]/block: [32, 8]/' blur.cu nvcc-guard.yaml
    show grep -E 'block[(:]' blur.cu nvcc-guard.yaml
    show make NVCC=nvcc-guard NVCC_GUARD_INFER=always NVCC_GUARD_SAVE=results
    show nvcc-guard check results
    printf '\nThe launch fits, and the build passes.\n'
}

prepare_tests() {
    is_checkout || die "the tarball has no tests: run this in a clone of the repository"
    build "${TEST_PACKAGES[@]}"
    put_nvcc_on_path
}

# glibc 2.28, which the tarball and the wheel are linked against.
fetch_sysroot() {
    local arch=$1 conda folder=$CACHE/glibc-$1
    [[ ! -d $folder/$arch-conda-linux-gnu/sysroot ]] || return 0
    if ! conda=$(find_conda); then
        note "make dist and make wheel need conda-forge's glibc 2.28: install micromamba, and run this again"
    elif ! "$conda" create -q -y -p "$folder" --override-channels -c conda-forge "sysroot_linux-${arch#x86_}=2.28" >&2; then
        rm -rf "$folder"
        die "could not get glibc 2.28 from conda-forge"
    fi
}

prepare_packages() {
    provide_packages "${PACKAGING_PACKAGES[@]}"
    fetch_sysroot "$(uname -m)"
    [[ $(uname -m) != aarch64 ]] || return 0
    provide_packages g++-aarch64-linux-gnu:command:aarch64-linux-gnu-g++ qemu-user:command:qemu-aarch64
    fetch_sysroot aarch64
}

run_tests() {
    prepare_tests
    make -s -C "$HERE" -j"$(nproc)" -O test-unit
    make -s -C "$HERE" test-cli
}

default_prefix() {
    if is_root; then echo /usr/local; else echo "$HOME/.local"; fi
}

case $#:${1-} in
0:) install_into "$(default_prefix)" ;;
1:--prefix=?*) install_into "${1#*=}" ;;
2:--prefix) install_into "${2:?--prefix needs a folder}" ;;
1:--demo) demo ;;
1:--test) run_tests ;;
1:--prepare-tests)
    prepare_tests
    prepare_packages
    ;;
3:--copy) copy_files "$2" "${3:-/}" ;;
2:--remove) remove_files "${2:-/}" ;;
1:--help | 1:-h) usage ;;
*) bad_usage "cannot make sense of: $*" ;;
esac
