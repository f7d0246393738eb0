#!/usr/bin/env bats
# `check` on every kind of built file, whole and damaged.
# shellcheck disable=SC2154 # bats sets $stderr
# bats file_tags=toolkit
load helpers
load builds
skip_math_headers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >kernels.cu <<'EOF'
template <int N> __global__ void __launch_bounds__(N) tile(float *p, int n) {
  __shared__ float staged[1024];
  volatile float local[16];
  local[n] = staged[threadIdx.x] = *p;
  __syncthreads();
  *p = staged[n] + local[threadIdx.x];
}
extern "C" __global__ void plain() {}
int main() { tile<128><<<1, 128>>>(nullptr, 0); }
EOF
    nvcc -c -Xcompiler -fPIC -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90a,code=sm_90a \
        -keep kernels.cu
    nvcc -fatbin -arch=sm_80 -Xfatbin -compress-all kernels.cu -o packed.fatbin
    echo 'int host_only;' | cc -c -x c - -o host.o
    ar rcs libkernels.a host.o kernels.o
}

setup() {
    enter_project
    cp "$BATS_FILE_TMPDIR"/{kernels.{cu,o,fatbin},packed.fatbin,host.o,libkernels.a} .
    cp "$BATS_FILE_TMPDIR"/kernels.compute_80*.cubin sm_80.cubin
    cp "$BATS_FILE_TMPDIR"/kernels.compute_90a*.cubin sm_90a.cubin
    cp "$BATS_FILE_TMPDIR/kernels.compute_80.ptx" kernels.ptx
}

# holds_the_kernels FILE ARCH...: both kernels are there for just these, with the figures that the source sets.
holds_the_kernels() {
    run -0 --separate-stderr nvcc-guard check --format json "$1"
    json_is '[.kernels[].arch] | sort | join(" ")' "\"$(printf '%s\n' "${@:2}" "${@:2}" | sort | xargs)\""
    json_is '[.kernels[] | [.name, .static_smem, .stack, .launch_bounds, .parameter_bytes, .barriers]] | unique' \
        '[["plain",0,0,0,0,0],["tile<128>",4096,64,128,12,1]]'
    json_is 'all(.kernels[]; .registers > 0)' true
    json_is .findings '[]'
}

# refuses FILE CAUSE
refuses() {
    run -2 --separate-stderr timeout 60 nvcc-guard check "$1"
    [[ $stderr == *"$1"*"$2"* ]] || { echo "expected $1 and '$2' in: $stderr" && return 1; }
}

# number_at FILE OFFSET BYTES
number_at() {
    od -An -j "$2" -N "$3" -t "u$3" "$1" | tr -d ' '
}

# overwrite FILE OFFSET ESCAPED-BYTES
overwrite() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# Offsets in a fatbin, whose first entry follows a header of 16 bytes.
ENTRY=16
ENTRY_FLAGS=$((ENTRY + 40))
ENTRY_UNPACKED_SIZE=$((ENTRY + 56))

@test "an object, an archive and a fatbin, each with two architectures" {
    for file in kernels.o libkernels.a kernels.fatbin; do
        holds_the_kernels "$file" sm_80 sm_90a
        json_is '[.kernels[] | [.input, .basis]] | unique' "[[\"$file\",\"final\"]]"
    done
}

@test "a thin archive is read through its members, and refused if it is cut or one is gone" {
    mkdir lib
    mv kernels.o 'lib/a long name for the kernels.o'
    ar rcT lib/thin.a host.o lib/*.o
    holds_the_kernels lib/thin.a sm_80 sm_90a
    head -c -20 lib/thin.a >lib/cut.a
    refuses lib/cut.a 'thin archive'
    rm lib/*.o
    refuses lib/thin.a 'kernels.o, which is missing'
}

@test "a shared library, and a program with or without its symbols" {
    cc -shared kernels.o -o libkernels.so
    holds_the_kernels libkernels.so sm_80 sm_90a
    nvcc -arch=sm_80 kernels.o -o program
    holds_the_kernels program sm_80 sm_90a
    strip program
    holds_the_kernels program sm_80 sm_90a
}

# CUDA 12.4 writes ELF ABI 7 and LZ4, and 13 writes ABI 8 and zstd. CI runs these with both.
@test "cubins of the toolkit's ABI" {
    holds_the_kernels sm_80.cubin sm_80
    holds_the_kernels sm_90a.cubin sm_90a
}

@test "a compressed fatbin" {
    (($(number_at packed.fatbin "$ENTRY_FLAGS" 4) & (0x2000 | 0x8000)))
    holds_the_kernels packed.fatbin sm_80
}

@test "LZ4, from a toolkit that would choose zstd" {
    nvcc --help | grep -q -- --compress-mode || skip "this toolkit has LZ4 alone, which the last test read"
    nvcc -fatbin -arch=sm_80 -Xfatbin -compress-all --compress-mode=speed kernels.cu
    (($(number_at kernels.fatbin "$ENTRY_FLAGS" 4) & 0x2000))
    holds_the_kernels kernels.fatbin sm_80
}

@test "a family target and a later architecture" {
    needs_architecture sm_103
    nvcc -fatbin -gencode arch=compute_100f,code=sm_100f -gencode arch=compute_120,code=sm_120 kernels.cu
    holds_the_kernels kernels.fatbin sm_100f sm_120
}

@test "PTX gives an estimate" {
    holds_the_kernels kernels.ptx compute_80
    json_is '[.kernels[] | [.basis, .target]] | unique' '[["estimate","sm_80"]]'
}

@test "extensible whole-program code" {
    nvcc -c -ewp -arch=sm_90 kernels.cu
    holds_the_kernels kernels.o sm_90
    json_is '[.kernels[].basis] | unique' '["final"]'
}

@test "the name of a file does not decide its format" {
    mv kernels.o 'my kernels.txt'
    holds_the_kernels 'my kernels.txt' sm_80 sm_90a
}

@test "a folder is searched, and what has no device code is passed over" {
    mkdir -p build/deep/er
    mv kernels.o host.o kernels.cu build/deep
    mv sm_80.cubin build/deep/er
    : >build/empty
    ln -s .. build/deep/loop
    mkfifo build/pipe
    run -0 timeout 60 nvcc-guard check --format json build
    json_is '[.kernels[].input] | unique' '["build/deep/er/sm_80.cubin","build/deep/kernels.o"]'
    rm build/deep/kernels.o build/deep/er/sm_80.cubin
    run -2 nvcc-guard check build
    says 'no kernel'
}

@test "dynamic parallelism: the device runtime's own kernels cause no findings" {
    cat >nested.cu <<'EOF'
__global__ void child(int *p) { *p = 1; }
__global__ void parent(int *p) { child<<<1, 32>>>(p); cudaMemcpyAsync(p, p + 1, 4, cudaMemcpyDeviceToDevice); }
int main() { parent<<<1, 32>>>(nullptr); }
EOF
    manifest 'mode: strict' 'coverage: all' 'kernels: [{name: parent, block: 32}, {name: child, block: 32}]'
    run -0 nvcc-guard -arch=sm_80 -rdc=true nested.cu -o nested
    [[ $output == '' ]]
    run -0 nvcc-guard check --format json nested
    json_is .findings '[]'
    json_is '[.kernels[] | select(.ignored | not) | [.name, .basis]]' '[["child","final"],["parent","final"]]'
}

@test "a file that was cut anywhere is refused" {
    cc -shared kernels.o -o libkernels.so
    for file in kernels.o libkernels.a libkernels.so kernels.fatbin packed.fatbin sm_80.cubin; do
        local size
        size=$(wc -c <"$file")
        for length in 12 70 $((size / 4)) $((size / 2)) $((size - 100)) $((size - 2)); do
            head -c "$length" "$file" >"cut-$file"
            refuses "cut-$file" cut
        done
    done
}

@test "PTX that was cut is refused" {
    head -c "$(($(wc -c <kernels.ptx) - 100))" kernels.ptx >cut.ptx
    refuses cut.ptx ptxas
    sed '/^\.target/,$d' kernels.ptx >cut.ptx
    refuses cut.ptx 'no .target'
}

@test "a corrupt fatbin is refused" {
    local payload=$((ENTRY + $(number_at packed.fatbin $((ENTRY + 4)) 4)))
    while IFS='|' read -r offset bytes cause; do
        cp packed.fatbin bad.fatbin
        overwrite bad.fatbin "$offset" "$bytes"
        refuses bad.fatbin "$cause"
    done <<EOF
4|\x09|version 9
$ENTRY|\x63|kind 99
$((ENTRY + 8))|\xff\xff\xff\xff\xff\xff\xff\xff|sizes do not fit
$((ENTRY_UNPACKED_SIZE + 5))|\x01|the limit is 1024 MiB
$((ENTRY_UNPACKED_SIZE + 3))|\x20|does not unpack
$payload|\x00\xff\xff\xff\xff\xff|does not unpack
EOF
}

@test "a corrupt cubin is refused" {
    cp sm_80.cubin future.cubin
    overwrite future.cubin 7 '\x42\x09'
    refuses future.cubin 'ELF ABI'
    LC_ALL=C sed 's/\.nv\.info\x00/.nv.gone\x00/' sm_90a.cubin >bare.cubin
    refuses bare.cubin 'no register count'
}

@test "one damaged file is not hidden by a sound one" {
    head -c 2000 kernels.o >cut.o
    run -2 nvcc-guard check kernels.o cut.o
    says cut.o
    ar rcS mixed.a kernels.o cut.o
    refuses mixed.a 'in cut.o'
    mkdir build
    mv kernels.o cut.o build
    run -2 nvcc-guard check build
    says build/cut.o
}

@test "a foreign file is refused" {
    : >empty.o
    gzip -c kernels.o >kernels.o.gz
    refuses missing.o 'No such file'
    for file in empty.o kernels.o.gz kernels.cu host.o; do
        run -2 nvcc-guard check "$file"
        says "$file"
        says 'no kernel'
    done
}

@test "a built file agrees with cuobjdump" {
    needs_tool cuobjdump
    run -0 "$ROOT/tests/bench/compare-cuobjdump.sh" kernels.o
    says '4 kernels agree'
}

@test "the toolkit's cuRAND agrees with cuobjdump" {
    needs_tool cuobjdump
    local library
    library=$(find "$("$ROOT/tests/cuda-include.sh")"/../lib*/ -maxdepth 1 -name 'libcurand.so*' -print -quit)
    [[ $library ]] || skip "this toolkit has no cuRAND"
    run -0 "$ROOT/tests/bench/compare-cuobjdump.sh" "$library"
}
