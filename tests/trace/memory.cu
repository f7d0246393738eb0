// Figures that go through memory, each right or unknown.
#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

__global__ void k() {}
void elsewhere();
void keep(int *where);
int choose();

static dim3 fixed_block(16, 8);
static const int sizes[] = {32, 64, 96};
static int counted = 0;
int exported = 64;

struct Counter {
    Counter() { ++counted; }
};

void variables(int n) {
    k<<<1, fixed_block>>>();
    // = k block=dim3(16, 8)
    k<<<1, sizes[2]>>>();
    // = k block=96
    std::vector<Counter> counters(n);
    k<<<1, counted>>>();
    // = k block=?
    k<<<1, exported>>>();
    // = k block=?
    static const int once = std::max(sizes[0], sizes[1]) + 1;
    k<<<1, once>>>();
    // = k block=65
}

static int round_up(int n, int step) {
    return (n + step - 1) / step * step;
}

static int wanted;
static int read_wanted() {
    return wanted;
}

struct Enrolled {
    int threads;
    Enrolled() : threads(32) { keep(&threads); }
};

static void first_call_decides(int n) {
    static const int rounded = round_up(100, 32);
    k<<<1, rounded>>>();
    // = k block=128
    static dim3 tile(round_up(5, 8), 4);
    k<<<1, tile>>>();
    // = k block=dim3(8, 4)
    static const int by_lambda = [] { return round_up(70, 32); }();
    k<<<1, by_lambda>>>();
    // = k block=96
    static int from_argument = round_up(n, 32);
    k<<<1, from_argument>>>();
    // = k block=?
    static thread_local int for_thread = n;
    k<<<1, for_thread>>>();
    // = k block=?
    wanted = n;
    static int from_variable = read_wanted();
    k<<<1, from_variable>>>();
    // = k block=?
    static int with_effect = (wanted = 2048, round_up(1, 32));
    k<<<with_effect, wanted>>>();
    // = k block=? grid=32
    static Enrolled enrolled;
    k<<<1, enrolled.threads>>>();
    // = k block=?
}

void first_caller() {
    first_call_decides(32);
}

void other_caller() {
    first_call_decides(2048);
}

static void remembers(int n) {
    static int first = n + choose();
    static int calls = 1;
    k<<<1, first>>>();
    // = k block=?
    k<<<1, calls++>>>();
    // = k block=?
}

void escapes(int *a, int *b) {
    remembers(32);
    int kept = 32, own = 33;
    keep(&kept);
    kept = 34;
    elsewhere();
    k<<<1, kept>>>();
    // = k block=?
    k<<<1, own>>>();
    // = k block=33
    *a = 35;
    *b = 36;
    k<<<*b, *a>>>();
    // = k block=? grid=36
}

struct Shape {
    int width, height;
    int area() const { return width * height; }
};

struct Padded {
    Padded() : bytes(0), block(1) {}
    size_t bytes;
    dim3 block;
};

struct Plan {
    int before;
    Padded padded;
};

template <class Derived> struct Base {
    int threads;
    void set() { static_cast<Derived *>(this)->rows = 3; }
};

struct Rows : Base<Rows> {
    int rows;
};

static std::pair<int, int> split(int n) {
    return {n / 4, 4};
}

struct Buffer {
    int threads;
    float *data;
};

void structures() {
    Buffer buffer = {14, nullptr};
    cudaMalloc(&buffer.data, 4);
    k<<<1, buffer.threads>>>();
    // = k block=14
    Shape shape = {8, 4}, copy = shape;
    shape.width = 9;
    k<<<shape.area(), copy.area()>>>();
    // = k block=32 grid=36
    const std::array<int, 2> sides = {{5, 6}};
    k<<<sides[0], sides[1]>>>();
    // = k block=6 grid=5
    const int D = std::min(shape.width, 13);
    k<<<1, std::max(D, 2) + D>>>();
    // = k block=18
    int grid[2][2] = {{1, 2}, {3, 4}};
    k<<<grid[0][1], grid[1][0]>>>();
    // = k block=3 grid=2
    k<<<split(28).first, split(28).second>>>();
    // = k block=4 grid=7
    Plan plan;
    plan.before = 11;
    plan.padded.bytes = 64;
    plan.padded = Padded();
    k<<<1, plan.before, plan.padded.bytes>>>();
    // = k block=11
    Rows rows = Rows();
    rows.threads = 12;
    rows.set();
    k<<<rows.rows, rows.threads>>>();
    // = k block=12 grid=3
}

struct Tagged {
    union {
        int whole;
        short halves[2];
    };
};

struct Packed {
    unsigned low : 6;
    int high : 9;
};

void overlaps(const int *source, int n) {
    int hundred = 100;
    Packed packed = {};
    packed.low = hundred;
    packed.high = -hundred;
    k<<<-packed.high, packed.low>>>();
    // = k block=36 grid=100
    Tagged tagged;
    tagged.whole = 40;
    tagged.halves[0] = short(n);
    k<<<1, tagged.whole>>>();
    // = k block=?
    int table[4] = {41, 42, 43, 44};
    table[n] = 45;
    k<<<1, table[1]>>>();
    // = k block=?
    Shape shape = {46, 47};
    std::memcpy(&shape, source, size_t(n));
    k<<<1, shape.height>>>();
    // = k block=?
    int threads = 48;
    std::function<void()> change = [&] { threads = choose(); };
    change();
    k<<<1, threads>>>();
    // = k block=choose()
}
