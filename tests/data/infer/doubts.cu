// Each launch's line ends in what it must give on an RTX 3090: one outcome, or `quiet` for any that is no failure.
#include <cassert>
#include <cstdio>

template <int> __global__ void k() {}
#define ALLOW(kernel, bytes) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)

void die(const char *why);
void require(bool holds);
bool fits_in_memory(int bytes);
void prepare(const void *kernel);
static int capped(int n) { return n < 100000 ? n : 100000; }

// A name excuses only a failure that rests on it, and that some GPU would not have.
void axis_order(bool time_major) { k<1><<<1, time_major ? 2048 : 256>>>(); } // fails
void unrelated_assert(int max_blocks) { assert(max_blocks > 0); k<2><<<1, 2048>>>(); } // fails
void no_gpu_runs_it(int cc) { if (cc >= 80) k<3><<<1, 2048>>>(); } // fails
void no_gpu_has_the_grid(int max_grid) { k<4><<<dim3(1, max_grid > 9 ? 70000 : 1), 32>>>(); } // fails
void by_architecture(int cc) { if (cc >= 90) k<5><<<1, 32, 200000>>>(); } // unchecked
void forced(int cc, bool force) { if (cc >= 90 || force) k<6><<<1, 32, 200000>>>(); } // fails
void another_limit(int max_threads) { if (max_threads > 8) k<7><<<1, 32, 200000>>>(); } // fails

// A test of the figure leads to a call that may not return, or is lost.
void fatal(int n) { int bytes = capped(n); if (bytes > 49152) die("large"); k<10><<<1, 32, bytes>>>(); } // unchecked
void handed(int n) { int bytes = capped(n); require(bytes <= 49152); k<11><<<1, 32, bytes>>>(); } // unchecked
void asked(int n) { int bytes = capped(n); if (fits_in_memory(bytes)) k<12><<<1, 32, bytes>>>(); } // unchecked
void in_kib(int n) { int bytes = capped(n); if (bytes / 1024.0 < 48) k<13><<<1, 32, bytes>>>(); } // quiet
void printed(int n) { int bytes = capped(n); if (bytes > 49152) fprintf(stderr, "large"); k<14><<<1, 32, bytes>>>(); } // fails
void too_lax(int n) { int bytes = capped(n); if (bytes > 90000) die("large"); k<15><<<1, 32, bytes>>>(); } // fails
void other_test(int n, int m) { if (m < 0) die("m"); k<16><<<1, 32, capped(n)>>>(); } // fails

// What the file sets from a query describes the GPU, whatever its name.
struct Solver {
    int room, count;
    Solver();
    void run();
    void sweep();
};
Solver::Solver() : count(0) { cudaDeviceGetAttribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0); }
void Solver::run() { int bytes = room >= 160000 ? 160000 : 40000; ALLOW(k<20>, bytes); k<20><<<1, 32, bytes>>>(); } // unchecked
void Solver::sweep() { k<21><<<1, 32, count > 9 ? 160000 : 40000>>>(); } // fails
static bool is_roomy;
void look() { cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); is_roomy = device.major >= 9; }
void by_flag() { if (is_roomy) k<22><<<1, 32, 160000>>>(); } // unchecked

// What a query's result is bound to, or declared beside, says nothing of a field of that name.
struct Pair { int major, wide; };
struct Shape { int wide, deep, high; };
static Pair asked() { int major, deep; cudaDeviceGetAttribute(&deep, cudaDevAttrComputeCapabilityMajor, 0); return {major = deep, deep}; }
static int twice(int n) { auto doubled = 2 * n; return doubled; }
void describe(int *answer) { auto [level, high] = asked(); *answer = level + high; }
void fill(Shape *shape, int n) { shape->wide = twice(n); }
void by_bound_name(Shape *shape) { k<23><<<1, 32, shape->high > 9 ? 160000 : 400>>>(); } // fails
void by_second_name(Shape *shape) { k<24><<<1, 32, shape->deep > 9 ? 160000 : 400>>>(); } // fails
void by_other_auto(Shape *shape) { k<25><<<1, 32, shape->wide > 9 ? 160000 : 400>>>(); } // fails

// An enum's witness is an enumerator.
enum class Size { small, large };
enum Kind { THIN = 1, WIDE = 4, HUGE_KIND = 9 };
static int threads_for(Size size) { switch (size) { case Size::small: return 128; case Size::large: return 512; } return 4096; }
void every_case(Size size) { k<30><<<1, threads_for(size)>>>(); } // quiet
void missing_case(Kind kind) { k<31><<<1, kind == THIN ? 32 : kind == WIDE ? 512 : 4096>>>(); } // fails

// The opt-in is state.
void too_late() { k<40><<<1, 32, 65536>>>(); ALLOW(k<40>, 65536); } // fails
void lowered() { ALLOW(k<41>, 90000); ALLOW(k<41>, 50000); k<41><<<1, 32, 65536>>>(); } // fails
void raised() { ALLOW(k<42>, 50000); ALLOW(k<42>, 90000); k<42><<<1, 32, 65536>>>(); } // proved
void below_default() { ALLOW(k<43>, 1024); k<43><<<1, 32, 1025>>>(); } // fails
void then_refused() { ALLOW(k<44>, 90000); ALLOW(k<44>, 300000); k<44><<<1, 32, 90000>>>(); } // proved
void in_elements(int n) { if (n > 20000) return; ALLOW(k<45>, n); k<45><<<1, 32, n * sizeof(float)>>>(); } // fails
void once() { static bool done; if (!done) ALLOW(k<46>, 65536); done = true; k<46><<<1, 32, 65536>>>(); } // proved
void once_for_first(int n) { static bool done; n &= 65535; if (!done) ALLOW(k<47>, n); done = true; k<47><<<1, 32, n>>>(); } // unchecked
void if_needed(int n) { n &= 65535; if (n > 49152) ALLOW(k<48>, n); k<48><<<1, 32, n>>>(); } // proved
void high_threshold(int n) { n &= 65535; if (n > 60000) ALLOW(k<49>, n); k<49><<<1, 32, n>>>(); } // fails
void by_other_test(bool wide) { if (wide) ALLOW(k<50>, 65536); k<50><<<1, 32, 65536>>>(); } // unchecked
void set_up() { ALLOW(k<51>, 65536); }
void after_set_up() { k<51><<<1, 32, 65536>>>(); } // proved
void by_last_error() { ALLOW(k<52>, 160000); k<52><<<1, 32, cudaGetLastError() ? 40000 : 160000>>>(); } // quiet
void gives_up() { if (ALLOW(k<53>, 160000)) return; k<53><<<1, 32, 160000>>>(); } // fails
void each_refused(int n) { int bytes = n % 4 ? 200000 : 300000; if (ALLOW(k<56>, bytes)) bytes = 65536; k<56><<<1, 32, bytes>>>(); } // fails
void negative() { ALLOW(k<58>, -24); k<58><<<1, 32, 65536>>>(); } // fails
void may_lower(bool lowers) { if (lowers) ALLOW(k<57>, 1024); }
void after_may_lower() { k<57><<<1, 32, 2048>>>(); } // unchecked
void out_of_sight() { prepare((const void *)k<54>); k<54><<<1, 32, 65536>>>(); } // unchecked
void by_occupancy() { int blocks; cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k<55>, 32, 65536); k<55><<<1, 32, blocks ? 65536 : 4096>>>(); } // proved
