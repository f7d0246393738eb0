// What objects keep in sight, as a library's classes need it.
#include <string.h>

__global__ void k() {}

struct Forced {
    int threads;
    inline __attribute__((always_inline)) Forced(int n) : threads(n) {}
};

void forced_constructor() {
    Forced made(96);
    k<<<1, made.threads>>>();
    // = k block=96
}

struct Space {
    Space();
    int concurrency() const;
    void fence();
    int id;
};
struct Link { Link *next; };
void reserve(const Space &space);
void enlist(Link *link);
void log_it();

struct Closure {
    Space space;
    Link link;
    int threads;
};

void member_out_of_sight() {
    Closure closure;
    closure.threads = 128;
    closure.space.id = 64;
    closure.space.concurrency();
    closure.space.fence();
    reserve(closure.space);
    k<<<1, closure.threads>>>();
    // = k block=128
    k<<<1, closure.space.id>>>();
    // = k block=?
    closure.space.id = 32;
    log_it();
    k<<<1, closure.space.id>>>();
    // = k block=?
    enlist(&closure.link);
    k<<<1, closure.threads>>>();
    // = k block=?
}

struct Child {
    int *owners;
    void grow();
};

void member_that_points_back() {
    struct { Child child; int threads; } owner;
    owner.threads = 128;
    owner.child.owners = &owner.threads;
    owner.child.grow();
    k<<<1, owner.threads>>>();
    // = k block=?
}

void stored_in_escaped_member() {
    struct { Child child; } owner;
    int threads = 128;
    owner.child.grow();
    owner.child.owners = &threads;
    log_it();
    k<<<1, threads>>>();
    // = k block=?
}

struct Base { void reset(); int id; };
struct Derived : Base { int threads; };

void base_out_of_sight() {
    Derived derived;
    derived.threads = 128;
    derived.reset();
    k<<<1, derived.threads>>>();
    // = k block=?
}

struct Operation {
    int threads;
    void initialize(int n) { threads = n < 256 ? n : 256; }
};
void keep(Operation *operation);

void on_the_heap(int n) {
    Operation *operation = new Operation;
    operation->initialize(n);
    log_it();
    k<<<1, operation->threads>>>();
    // = k block=min(n, 256)
    keep(operation);
    k<<<1, operation->threads>>>();
    // = k block=?
}

void changed_on_the_heap(int turns) {
    Operation *operation = new Operation{32};
    for (int i = 0; i < turns; i++) {
        operation->threads += (new Operation{1})->threads;
        log_it();
    }
    k<<<1, operation->threads>>>();
    // = k block=32
    // = k block=?
}

void made_in_each_turn(int turns) {
    Operation *last = new Operation{32};
    for (int i = 0; i < turns; i++) {
        last = new Operation{last->threads * 2};
        log_it();
    }
    k<<<last->threads, 1>>>();
    // = k block=1 grid=?
}

struct First { int grid; };
struct Second { int block; };
struct Both : First, Second {
    Both(int rows) { grid = rows, block = 32; }
    Both(const Both &other) : First(other), Second(other) {}
};

void copied_by_bases(int rows) {
    const Both made(rows);
    Both kept(made);
    k<<<kept.grid, kept.block>>>();
    // = k block=32 grid=rows
    Both other(7);
    other.block = 64;
    static_cast<First &>(kept) = other;
    k<<<1, kept.block>>>();
    // gcc = k block=?
    // clang = k block=32
}

struct Sizes { int threads, bytes, blocks; };

void cleared(int n) {
    Sizes sizes = {n, n}, copy, pair[2];
    memset(&sizes, 0, sizeof sizes);
    sizes.threads = 64;
    memcpy(&copy, &sizes, sizeof(Sizes));
    k<<<1, copy.threads, copy.bytes>>>();
    // = k block=64
    pair[1].bytes = 8;
    memset(pair, 0, sizeof *pair);
    k<<<1, 1, pair[1].bytes>>>();
    // = k block=1 smem=8
    memset(pair, 0, sizeof pair);
    k<<<1, 1, pair[1].bytes>>>();
    // = k block=1
    sizes.bytes = 8;
    memset(&sizes, 0, sizeof(int));
    k<<<1, 1, sizes.bytes>>>();
    // gcc = k block=1 smem=?
    // clang = k block=1 smem=8
}

struct Shape {
    int rows, columns;
    int area() const { return rows * columns; }
};
struct Range {
    int *first, *end;
    long size() const { return end - first; }
};

void by_method(const Shape &shape, const Range &range) {
    k<<<range.size(), shape.area()>>>();
    // = k block=shape.rows * shape.columns grid=range.size()
}

dim3 grid_for(int n);

void from_another_file(int n) {
    k<<<grid_for(n), 32>>>();
    // = k block=32 grid=dim3(grid_for().x, grid_for().y, grid_for().z)
}
