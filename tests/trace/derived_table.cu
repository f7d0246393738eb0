// A base's field in a constant table is not read from the wrong place.
// flags: -std=c++17
__global__ void k() {}
struct Base { int threads; };
struct Derived : Base { int smem; };
static const Base plain[] = {{10}, {11}};
static const Derived table[] = {{{21}, 22}, {{23}, 24}};
static int threads_of(const Base &base) { return base.threads; }

void run(int i) {
    if (i == 1)
        k<<<1, threads_of(table[i & 1]), plain[i & 1].threads>>>();
    // clang = k block=23 smem=11
    // gcc = k block=? smem=11
}
