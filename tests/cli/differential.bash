# Runs one command line through nvcc and through the guard, and compares all that each left behind.

# Prints every section of a cubin, but for the note in which ptxas records its options.
cubin_contents() {
    local number dumps=()
    for number in $(readelf -SW "$1" 2>/dev/null | grep -v '\.note\.nv\.tkinfo' | sed -n 's/^ *\[ *\([0-9]*\)\].*/\1/p'); do
        dumps+=(-x "$number")
    done
    readelf "${dumps[@]}" "$1" 2>/dev/null
}

# With no cuobjdump to extract the cubins, their figures stand in for them.
device_code() {
    local file=$PWD/$1 folder cubin
    if ! command -v cuobjdump >/dev/null; then
        nvcc-guard check --mode warn --format json "$file" 2>/dev/null |
            jq -c '.kernels[] | [.symbol, .arch, .basis, .registers, .static_smem, .stack, .parameter_bytes]'
        return
    fi
    folder=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    (cd "$folder" && cuobjdump -xelf all "$file" >/dev/null 2>&1) || true
    for cubin in "$folder"/*; do
        [[ ! -f $cubin ]] || cubin_contents "$cubin" | cksum
    done | sort
    cuobjdump -ptx "$file" 2>/dev/null | grep -v '^ptxasOptions\|^member ' | cksum
}

# Two runs of nvcc differ in these too.
without_accidents() {
    sed -E 's/tmpxft_[0-9a-f]+_/tmpxft_/g; s/(Compile time = )[0-9.]+/\1/' "$@"
}

describe_files() {
    local file
    find . -type f ! -name '*.guard' -printf '%P %M\n' | sort
    find . -type f ! -name '*.guard' -cnewer "$1" -printf '%P\n' | sort | while read -r file; do
        echo "written: $file"
        if [[ $file == *.cubin ]]; then
            cubin_contents "$file" | cksum
        elif [[ $file == *.ptx || $file == *.d || $file == *.i ]]; then
            cksum <"$file"
        elif [[ $file != kept/* ]] && ! grep -qI . "$file"; then
            device_code "$file"
        fi
    done
}

# Both run at one path, since it shows in messages and in debug information.
observe() {
    local program=$1 status=0 record=$BATS_TEST_TMPDIR/$1 work=$BATS_TEST_TMPDIR/work
    shift
    rm -rf "$work" "$record"
    mkdir "$record"
    cp -a "$BATS_FILE_TMPDIR/start" "$work"
    touch "$BATS_TEST_TMPDIR/started"
    (
        cd "$work" || exit
        [[ -z ${NO_MANIFEST-} ]] || rm nvcc-guard.yaml
        [[ $program != nvcc ]] || program=$(real_nvcc)
        "$program" "$@" >"$record/stdout" 2>"$record/stderr" <"${STDIN:-/dev/null}" || status=$?
        echo "$status" >"$record/status"
        without_accidents -i "$record/stdout" "$record/stderr"
        describe_files "$BATS_TEST_TMPDIR/started" | without_accidents >"$record/files"
    )
}

# same STATUS ARGUMENT...: the status shows that the line does what the test means it to.
same() {
    local expected=$1 status
    shift
    echo "nvcc $*"
    observe nvcc "$@"
    status=$(<"$BATS_TEST_TMPDIR/nvcc/status")
    case $expected:$status in
    "$status:$status" | fails:[1-9]*) ;;
    *) cat "$BATS_TEST_TMPDIR/nvcc/stderr" && echo "nvcc gave $status, not $expected" && return 1 ;;
    esac
    observe nvcc-guard "$@"
    diff -ru "$BATS_TEST_TMPDIR/nvcc" "$BATS_TEST_TMPDIR/nvcc-guard"
}
