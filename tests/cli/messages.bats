#!/usr/bin/env bats
# A message shows its source line, and the other lines that bear on it.
load helpers
skip_math_headers

write_source() {
    printf '%s\r\n' '__global__ void k(int) {}' 'static void run(int cols) {' \
        '    const int threads = cols < 2048 ? cols : 2048;' $'\t/* 幅 \033[2J */ k<<<1, threads>>>(cols); // all' '}' \
        'static void layer(int cols) { run(cols); }' 'void model(int cols) { layer(cols); }' >a.cu
}

@test "a failure has its line with a caret, its cap and its callers" {
    write_source
    run -0 nvcc-guard --guard-save=saved -c a.cu
    [[ ${lines[1]} == '    4 |     /* 幅 \x1b[2J */ k<<<1, threads>>>(cols); // all' ]]
    [[ ${lines[2]} == '      |                       ^~~~~~~~~~~~~~~~' ]]
    says $'note: the program caps the block at a.cu:3\n  note: called from a.cu:6\n  note: called from a.cu:7\n'
    run -0 nvcc-guard check --format json saved
    json_is '.kernels[0].launches[0].via' '[{"file":"a.cu","line":7},{"file":"a.cu","line":6}]'
}

@test "a source that has changed or gone gives no line" {
    write_source
    nvcc-guard --guard-save=saved -c a.cu
    local format
    for format in text markdown html; do
        run -0 nvcc-guard check --format "$format" saved
        says '// all'
    done
    sed -i 's/threads>>>/Threads>>>/' a.cu
    for format in text markdown html; do
        run -0 nvcc-guard check --format "$format" saved
        says 'a.cu:4'
        never_says '// all'
    done
    rm a.cu
    run -0 nvcc-guard check saved
    never_says ' | '
}

@test "a library's launch is told at the user's call, with a fix that can be made there" {
    mkdir library
    cat "$DATA/heavy.cu" - >library/heavy.h <<<'inline void apply(float *p, int threads) { heavy<<<1, threads>>>(p, 1); }'
    sed -i "s/__maxnreg__([0-9]*)//" library/heavy.h
    printf '%s\n' '#include <heavy.h>' 'void go(float *p) { apply(p, 1024); }' >a.cu
    run -0 nvcc-guard --guard-save=saved -arch=sm_80 -isystem library -c a.cu
    [[ $output == "a.cu:2: warning: 'heavy' cannot launch"* ]]
    says 'note: the library makes the launch at library/heavy.h:'
    says '-maxrregcount=64'
    never_says __launch_bounds__
    run -0 nvcc-guard check --format github saved
    says '::warning file=a.cu,line=2,'
    run -0 nvcc-guard check --format json saved
    json_is '[.findings[0].launch.file, .kernels[0].launches[0].file]' '["library/heavy.h","library/heavy.h"]'
}
