#!/usr/bin/env bats
# Where the tracer stops following, what it has left is unknown, and what it still knows is judged.
load helpers

# outcomes_are JSON: the outcomes of each kernel of limits.cu, with either compiler. A ceiling is `INPUT <= MOST`.
outcomes_are() {
    either_compiler_gives sm_90 limits.cu '[.kernels | sort_by(.name)[] |
        [.launches[] | if .ceilings then "\(.ceilings[0].of) <= \(.ceilings[0].most)" else .outcome end] | unique]' "$1"
}

@test "past the limits of recursion, steps and terms, nothing is proved that was not followed" {
    cat >limits.cu <<'SOURCE'
template <int> __global__ void k() {}
static void descend(int depth, int threads) {
    depth > 0 ? descend(depth - 1, threads + 32) : k<1><<<1, threads>>>();
}
void recurses(int depth) { descend(depth, 32); }
static int tangle(int n, int depth) {
    return depth ? tangle(n + 1, depth - 1) ^ tangle(n * 3, depth - 1) ^ tangle(n - 7, depth - 1) : n;
}
void is_costly(int n) {
    k<2><<<1, min(tangle(n, 11), 256)>>>();
    k<3><<<1, min(tangle(n, 11), 2048)>>>();
}
void is_long(unsigned n, unsigned m) {
    for (int i = 0; i < 250; i++) {
        n = (n * 31 + m) ^ (n >> 3);
        m = (m * 17 + n) ^ (m >> 5);
        n = (n * 13 + m) ^ (n >> 7);
        m = (m * 11 + n) ^ (m >> 9);
        n = (n * 19 + m) ^ (n >> 2);
    }
    k<4><<<dim3(1, n), 2048>>>();
    k<5><<<dim3(1, n), 256>>>();
}
SOURCE
    outcomes_are '[["proved","unchecked"],["proved"],["unchecked"],["fails"],["unchecked"]]'
}

@test "a figure that was tested or changed out of sight is no ground for a failure" {
    cat >limits.cu <<'SOURCE'
template <int> __global__ void k() {}
void require(bool holds);
void run(int n, int m) {
    require(n <= 1024);
    k<1><<<1, min(n, 2048)>>>();
    k<2><<<1, min(m, 2048)>>>();
    int by_assembly = 2048, by_atomic = 2048;
    asm("" : "=m"(by_assembly));
    k<3><<<1, by_assembly>>>();
    __atomic_fetch_sub(&by_atomic, 1024, __ATOMIC_RELAXED);
    k<4><<<1, by_atomic>>>();
}
SOURCE
    outcomes_are '[["unchecked"],["fails"],["unchecked"],["unchecked"]]'
}

@test "a field of a structure from outside is an input under its own name" {
    cat >limits.cu <<'SOURCE'
template <int> __global__ void k() {}
struct Small { int cols, rows; };
struct Large { int strides[8], planes; };
Small small_of(int id);
Large large_of(int id);
void run(Small small, Large large) {
    k<1><<<dim3(1, small.rows), 32>>>();
    k<2><<<dim3(1, large.planes), 32>>>();
    k<3><<<dim3(1, small_of(1).rows), 32>>>();
    k<4><<<dim3(1, large_of(1).planes), 32>>>();
}
SOURCE
    outcomes_are '[["small.rows <= 65535"],["large.planes <= 65535"],["small_of().rows <= 65535"],["large_of().planes <= 65535"]]'
}
