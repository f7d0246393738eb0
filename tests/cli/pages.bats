#!/usr/bin/env bats
# The pages of `check` and `explain`, in a real browser. browse.py has the steps.
load helpers
skip_math_headers

browse() {
    needs_tool chromedriver
    /usr/bin/python3 "$BATS_TEST_DIRNAME/browse.py" "$@"
}

@test "the page of check filters, sorts and opens a launch from the keyboard, and users' text stays text" {
    local source='<img src=x onerror=alert(1)>{{title}}.cu'
    cat >a.cu <<END
#line 2 "$source"
__global__ void rows() {} __global__ void fixed() {} __global__ void wide() {} __global__ void lost() {}
void a(int n) { rows<<<dim3(1, (n + 7) / 8), 32>>>(); } // </script><img src=x><!--
void b(int n) { fixed<<<(n + 31) / 32, 32>>>(); wide<<<1, n < 2048 ? n : 2048>>>(); }
double weigh(); void c() { lost<<<1, (int)weigh()>>>(); }
END
    cp a.cu "$source"
    nvcc-guard --guard-save=saved --guard-targets=A100,A10 -arch=sm_80 -c a.cu
    nvcc-guard check --format html saved >check.html
    browse check check.html
}

@test "the page of 40,000 kernels draws one screen of them, and finds any" {
    seq 40000 | sed "s/.*/Compiling entry function '_Z4gemmIfLi&EEvPT_' for 'sm_80'\nUsed 32 registers/" >build.log
    nvcc-guard check --format html build.log >large.html
    browse large large.html
}

@test "the page of explain has three plots, with the launch marked and what fails shaded" {
    run -1 nvcc-guard explain --format html --targets sm_89 --registers 162 --block 512
    echo "$output" >explain.html
    browse explain explain.html
    # Without a block or registers there is nothing to mark on their plots.
    run -0 nvcc-guard explain --format html --targets sm_89,sm_990
    [[ $(grep -c '<svg' <<<"$output") == 3 && $(grep -c '<circle' <<<"$output") == 1 ]]
}
