#!/usr/bin/env bats
# Ceilings and floors as rows to work through.
load helpers
skip_math_headers

setup() {
    enter_project
    cat >a.cu <<'END'
struct Tensor { int size(int) const; };
template <int N> __global__ void tile() {}
template <int N> static void run(const Tensor &x) { const int rows = x.size(0); tile<N><<<dim3(1, (rows + N - 1) / N), 32>>>(); }
void all(const Tensor &x) { run<8>(x); run<4>(x); run<16>(x); }
void a(int n) { tile<1><<<1, n>>>(); }
void b(int n) { tile<1><<<1, n * 2>>>(); }
void c(int n) { tile<1><<<1, n * 4>>>(); }
void d(int n) { tile<1><<<n / 256, 32>>>(); }
void e(int n) { tile<1><<<1, n * 8>>>(); }
END
    nvcc-guard --guard-save=saved --guard-targets=A100,A10 -arch=sm_80 -c a.cu
}

@test "a site has one row, with its formula and the caller's name, in its rule's section" {
    run -0 nvcc-guard check --format summary saved
    says "grid-size ceilings:
  'tile<4>' and 2 more fit only while rows <= 262,140 (a.cu:3) [grid-size]
    grid.y = (rows + 3) / 4, where rows is x.size(0)

block-size ceilings, 3 of 4 (--format ceilings lists all):"
    says 'grid-size floors:'
    never_says a.cu:5
    run -0 nvcc-guard check --format ceilings saved
    says "'tile<1>' fits only while n <= 1,024 (a.cu:5)"
    run -0 nvcc-guard check --format json saved
    json_is '[.ceilings_by_site[] | [.line, .kernels]]' '[[9,1],[7,1],[6,1],[5,1],[3,3]]'
}

@test "against a baseline new and lower ones lead, and a renamed input is still paired" {
    nvcc-guard check --format json saved >baseline.json
    sed -i 's/rows/height/g; s|(height + N - 1) / N|height|' a.cu
    echo 'void f(int m) { tile<2><<<1, m>>>(); }' >>a.cu
    nvcc-guard --guard-save=saved --guard-targets=A100,A10 -arch=sm_80 -c a.cu
    run -1 nvcc-guard check --baseline baseline.json saved
    says 'ceiling of height (once rows) 262140 -> 65535'
    run -1 nvcc-guard check --baseline baseline.json --format ceilings saved
    [[ $(sed -n '/^grid-size ceilings:/{n;p}' <<<"$output") == "  tighter: 'tile<"*"height <= 65,535"* ]]
    says $'block-size ceilings:\n  new: \'tile<2>\' fits only while m <= 1,024'
}
