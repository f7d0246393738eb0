#!/usr/bin/env bats
# With no finding the guard is nvcc, in every mode. With one, every mode that makes device code is refused.
load helpers
load builds
load differential

# These sources need nothing later, and there are many compiles.
export NVCC_PREPEND_FLAGS=-std=c++03
skip_math_headers

setup_file() {
    cp -r "$DATA/projects/modes" "$BATS_FILE_TMPDIR/start"
    cd "$BATS_FILE_TMPDIR/start" || return
    mkdir .git out kept "a folder"
    cp kernel.cu "a folder/my kernel.cu"
    cp kernel.cu kernel.txt
    echo '-c kernel.cu -o "a folder/from options.o"' >compile.options
    echo '-Xptxas -v' >verbose.options
    nvcc -arch=sm_80 -c kernel.cu -o built.o
    nvcc -arch=sm_80 -dc kernel.cu -o relocatable.o
    nvcc -arch=sm_80 -ptx kernel.cu -o built.ptx
    nvcc -c host.c -o main.o
}

setup() {
    enter_project
    cp "$DATA/heavy.cu" "$DATA"/projects/modes/*.{cu,c} .
}

@test "the cubins themselves are compared, and a difference in them shows" {
    needs_tool cuobjdump
    observe nvcc -arch=sm_80 -c kernel.cu
    NVCC_APPEND_FLAGS='-Xptxas -O0' observe nvcc-guard -arch=sm_80 -c kernel.cu
    run -1 cmp "$BATS_TEST_TMPDIR"/{nvcc,nvcc-guard}/files
}

# bats test_tags=toolkit
@test "same as nvcc: questions" {
    same 0 --version
    same 0 -V
    same 0 --help
    same 0 -h
    same 0 --list-gpu-arch
    same 0 -dryrun -c kernel.cu
    same 0 --dryrun -rdc=true program.cu
}

@test "same as nvcc: preprocessing and dependencies" {
    same 0 -E kernel.cu
    same 0 -E kernel.cu -o kernel.i
    same 0 -M kernel.cu
    same 0 -MM kernel.cu -MF kernel.d
    NO_MANIFEST=1 same 0 -c -MD kernel.cu
    NO_MANIFEST=1 same 0 -c -MMD -MP -MT target -MF out/other.d kernel.cu
}

# bats test_tags=toolkit
@test "same as nvcc: each phase" {
    same 0 -ptx kernel.cu
    same 0 -cubin -arch=sm_80 kernel.cu
    same 0 -fatbin kernel.cu
    same 0 -cuda kernel.cu
    same 0 -c kernel.cu
    same 0 -lib kernel.cu -o libkernel.a
    same 0 -shared -Xcompiler -fPIC kernel.cu -o libkernel.so
    same 0 program.cu
    same 0 -cubin -arch=sm_80 built.ptx
}

@test "same as nvcc: architectures and code generation" {
    same 0 -c -t 2 -gencode arch=compute_75,code=sm_75 -gencode 'arch=compute_90,code=[sm_90,compute_90]' kernel.cu
    same 0 -c -gencode arch=compute_80,code=compute_80 kernel.cu
    same 0 -c -arch=sm_90a -O3 --use_fast_math -maxrregcount=32 kernel.cu
    same 0 -c -G -g kernel.cu
    same 0 -c -lineinfo -Xfatbin -compress-all kernel.cu
}

# bats test_tags=toolkit
@test "same as nvcc: separate compilation" {
    same 0 -arch=sm_80 -dc kernel.cu
    same 0 -arch=sm_80 -dlink relocatable.o
    same 0 -arch=sm_80 relocatable.o main.o -o program
    same 0 -arch=sm_80 -rdc=true program.cu kernel.cu
    same 0 -arch=sm_80 -dc -dlto kernel.cu
}

# bats test_tags=toolkit
@test "same as nvcc: LTO" {
    needs_lto
    same 0 -arch=sm_80 -dlto program.cu
    same 0 -arch=sm_80 -dlto -Xptxas -v program.cu
}

@test "same as nvcc: host files and host links" {
    same 0 -c host.c
    same 0 -c host.cpp -o out/answer.o
    same 0 host.c host.cpp -o program
    same 0 -arch=sm_80 main.o built.o -lm -o program
    same 0 -lib main.o built.o
}

@test "same as nvcc: inputs and outputs" {
    same 0 -c kernel.cu program.cu host.c
    same 0 -c "a folder/my kernel.cu" -o "a folder/my kernel.o"
    same 0 -c -x cu kernel.txt -odir out
    same 0 --compile kernel.cu --output-file=out/long.o
    same 0 -c kernel.cu -o /dev/null
    same 0 -c kernel.cu -o built.o
    same 0 -c kernel.cu --keep --keep-dir kept
    [[ -c /dev/null ]]
}

@test "same as nvcc: options files and the environment" {
    same 0 --options-file compile.options
    same 0 -optf compile.options,verbose.options
    NVCC_PREPEND_FLAGS='-cubin -Xptxas -v' same 0 kernel.cu
    NVCC_APPEND_FLAGS='-c -o out/appended.o' same 0 kernel.cu
}

# bats test_tags=toolkit
@test "same as nvcc: the user asks for the resource lines" {
    same 0 -cubin -Xptxas -v kernel.cu
    same 0 -cubin --ptxas-options=-v,-O3 kernel.cu
    same 0 -cubin -res-usage kernel.cu
    same 0 -dc --resource-usage kernel.cu
    same 0 -arch=sm_80 -dlink -Xnvlink -v relocatable.o
    same 0 -arch=sm_80 -dlink -res-usage relocatable.o
}

@test "same as nvcc: warnings and errors" {
    same 0 -c -DWARN -DHOST_WARN -Xcompiler -Wall,-Wextra kernel.cu
    same fails -c -DFAIL kernel.cu
    same fails -c -DWARN -Werror all-warnings kernel.cu
    same fails -c absent.cu
    same fails -c --no-such-option kernel.cu
    same fails -c -arch=sm_11 kernel.cu
    same fails -c -Xptxas --no-such-option kernel.cu
    same fails -c kernel.cu -o absent/kernel.o
    same fails -arch=sm_80 built.o
}

# bats test_tags=toolkit
@test "same as nvcc: -run, with the program's arguments, streams and status" {
    STDIN=host.c same 0 -run program.cu
    same 7 --run program.cu --run-args one,two -o out/program
    # Meson starts a finished program this way, quotes and all.
    same 0 --run "\"$(type -P true)\""
}

@test "-run does not start a program that fails the check" {
    launch clear 2048
    run -1 nvcc-guard -run program.cu </dev/null
    says "[block-size]"
    never_says "says the program"
    [[ ! -e a.out ]]
}

# refused OUTPUT ARGUMENT...
refused() {
    run -1 nvcc-guard -arch=sm_80 "${@:2}"
    says "[registers]"
    [[ ! -f $1 ]]
}

@test "every phase that makes device code is checked, and loses its output" {
    launch heavy 1024
    refused heavy.ptx -ptx heavy.cu
    refused heavy.cubin -cubin heavy.cu
    refused heavy.fatbin -fatbin heavy.cu
    refused a.a -lib heavy.cu
    refused a.out -shared -Xcompiler -fPIC heavy.cu
    refused a.out heavy.cu host.c
    refused /dev/null -c heavy.cu -o /dev/null
    [[ -c /dev/null ]]
}

@test "an output is found wherever the command line names it" {
    launch heavy 1024
    mkdir "a folder"
    echo '-cubin heavy.cu -o "a folder/x.cubin"' >options
    refused "a folder/x.cubin" -optf options
    refused "a folder/heavy.cubin" -cubin heavy.cu -odir "a folder"
    NVCC_APPEND_FLAGS="-o last.cubin" refused last.cubin -cubin heavy.cu -o first.cubin
    refused heavy.cubin -cubin kernel.cu heavy.cu
}

# bats test_tags=toolkit
@test "colours reach a terminal as they do from nvcc, and stay out of a pipe" {
    local line=(-c -DWARN -DHOST_WARN -Xcompiler -Wextra kernel.cu)
    run_on_terminal -0 nvcc "${line[@]}"
    says $'\e['
    local from_nvcc=$output
    run_on_terminal -0 nvcc-guard "${line[@]}"
    [[ $output == "$from_nvcc" ]]

    launch fill 2048
    run -1 nvcc-guard "${line[@]}"
    never_says $'\e['
}

@test "as a launcher, before nvcc's name or its path" {
    launch heavy 1024
    run -1 nvcc-guard nvcc -arch=sm_80 -cubin heavy.cu
    says "[registers]"
    run -1 nvcc-guard "$(real_nvcc)" -arch=sm_80 -cubin heavy.cu
    says "[registers]"
    launch heavy 512
    run -0 nvcc-guard nvcc -arch=sm_80 -cubin heavy.cu
    is_silent
    [[ -s heavy.cubin ]]
}

@test "as a launcher, any other program runs unchanged" {
    manifest "not: valid"
    # shellcheck disable=SC2016 # for the inner shell
    run -5 nvcc-guard sh -c 'printf "<%s>" "$@"; exit 5' sh "a b" -c heavy.cu
    [[ $output == "<a b><-c><heavy.cu>" ]]
}

@test "as a link named nvcc, ahead of the real one on PATH" {
    local version
    version=$(nvcc --version)
    mkdir links
    ln -s "$GUARD" links/nvcc
    PATH=$PWD/links:$PATH
    launch heavy 1024
    run -1 nvcc -arch=sm_80 -cubin heavy.cu
    says "[registers]"
    run -0 nvcc --version
    [[ $output == "$version" ]]
}

@test "as CC, in Make's built-in rules" {
    launch heavy 1024
    run -0 make -s CC=nvcc-guard host
    is_silent
    ./host
}

@test "mode off runs nvcc with its own arguments only" {
    launch heavy 1024
    nvcc -arch=sm_80 -cubin heavy.cu -o bare.cubin
    run -0 nvcc-guard --guard-mode=off -arch=sm_80 -cubin heavy.cu
    is_silent
    cmp bare.cubin heavy.cubin
}
