// A write that is not understood loses what it may have reached.
__global__ void k() {}
__global__ void fill(int *) {}
extern "C" void cuda_configure();
extern "C" void *memset(void *, int, size_t);
int threads;

void by_a_function_named_like_the_runtimes() {
    threads = 32;
    cuda_configure();
    k<<<1, threads>>>();
    // = k block=? why=clobbered(threads)@-1
}

struct A {
    int threads;
};
struct B {
    int count;
};

void through_a_like_structure() {
    A a;
    a.threads = 32;
    reinterpret_cast<B *>(&a)->count = 2048;
    k<<<2, a.threads>>>();
    // gcc = k block=? grid=2
    // clang = k block=2048 grid=2
}

void to_one_byte() {
    int block = 2048;
    *(char *)&block = 1;
    k<<<3, block>>>();
    // = k block=? grid=3
}

static void read_option(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    *__builtin_va_arg(list, int *) = 2048;
    __builtin_va_end(list);
}

void through_variable_arguments() {
    int block = 32;
    read_option(1, &block);
    k<<<4, block>>>();
    // = k block=? grid=4
}

struct Config {
    long first;
    dim3 block;
};

void by_assigning_a_structure_that_another_pointer_reaches(Config *config, dim3 *block) {
    block->y = 32;
    config->block = dim3(1, 2048);
    k<<<5, block->y>>>();
    // = k block=? grid=5
}

void by_the_runtime(int *device) {
    *device = 32;
    cudaGetDevice(device);
    k<<<6, *device>>>();
    // = k block=device grid=6
}

void by_a_kernel(int *managed) {
    *managed = 32;
    fill<<<1, 1>>>(managed);
    // = fill block=1
    cudaFree(0);
    k<<<7, *managed>>>();
    // = k block=managed grid=7
}

void by_assembly() {
    int block = 32;
    asm volatile("" : : "r"(&block) : "memory");
    k<<<8, block>>>();
    // = k block=? grid=8
}

void through_what_memset_returns(int n) {
    int blocks[2];
    int *same = (int *)memset(blocks, 0, n);
    blocks[0] = 32;
    *same = 2048;
    k<<<9, blocks[0]>>>();
    // = k block=2048 grid=9
}

void through_an_address_that_escapes_in_a_late_turn(int n) {
    int block = 32, *next = 0, *last = 0;
    for (int i = 0; i < n; i++) {
        k<<<10, block>>>();
        // = k block=32 grid=10
        // = k block=? grid=10
        if (last)
            *last = 2048;
        last = next;
        next = &block;
    }
}

struct Left : A {};
struct Right : A {};
struct Both : Left, Right {};

void to_a_base_that_is_there_twice() {
    Both both;
    both.Left::threads = 2048;
    both.Right::threads = 32;
    k<<<11, both.Left::threads>>>();
    // gcc = k block=? grid=11
    // clang = k block=2048 grid=11
}

typedef volatile int Shared;
struct Mailbox {
    Shared size;
};
extern volatile int level;

// The test of one reading says nothing of the next.
void by_another_thread(volatile int *shared, Mailbox *box, int *plain) {
    if (*shared <= 256)
        k<<<12, *shared>>>();
    // = k block=? grid=12
    if (box->size <= 256)
        k<<<13, box->size>>>();
    // = k block=? grid=13
    if (level <= 256)
        k<<<14, level>>>();
    // = k block=? grid=14
    if (*plain <= 256)
        k<<<15, *(volatile int *)plain>>>();
    // = k block=? grid=15
}

struct Pair {
    int first, second;
};

void past_the_end_of_a_field_or_a_row() {
    dim3 block(32);
    (&block.x)[1] = 64;
    k<<<16, block.y>>>();
    // gcc = k block=? grid=16
    // clang = k block=64 grid=16
    Pair pair = {32, 32};
    int Pair::*member = &Pair::second;
    pair.*member = 2048;
    k<<<17, pair.second>>>();
    // gcc = k block=? grid=17
    // clang = k block=2048 grid=17
    int rows[2][2] = {{32, 32}, {32, 32}};
    ((int *)rows)[3] = 2048;
    k<<<18, rows[1][1]>>>();
    // gcc = k block=? grid=18
    // clang = k block=2048 grid=18
}

extern "C" int printf(const char *, ...);

void by_printf() {
    int written = 32;
    printf("%2048d%n", 1, &written);
    k<<<19, written>>>();
    // = k block=? grid=19
}

namespace std {
template <class T> const T &max(const T &a, const T &b) {
    return a < b ? b : a;
}
}
static int largest = 32;

void through_what_max_returns() {
    const_cast<int &>(std::max(largest, 0)) = 2048;
}

void after_that() {
    k<<<20, largest>>>();
    // = k block=? grid=20
}
