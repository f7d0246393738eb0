// Types of which GCC's dump tells too little.
// flags: -std=c++17
#include <array>
#include <cstdint>
#include <optional>

__global__ void k() {}

enum Mode { NARROW = 3, WIDE = 5 };
struct Shape {
    short x, y = 2;
};
struct Tile {
    char tag;
    int64_t bytes;
    Shape shape;
    Mode mode;
    unsigned low : 3, high : 5;
    int steps[2];
    const char *name;
    static constexpr int most = 7;
    int area() const { return shape.x * shape.y; }
    dim3 grid;
};
static const Tile tiles[] = {{1, 100, {3, 4}, NARROW, 1, 2, {5, 6}, "a", {9, 10}},
                             {0, 0, {13, 14}, WIDE, 3, 4, {15, 16}, "b", 1}};

class Hidden {
    int first;
    int second;

  public:
    constexpr Hidden(int a, int b) : first{a}, second{b} {}
    int last() const { return second; }
};
constexpr std::array<Hidden, 2> both{{{41, 42}, {43, 44}}};

template <class T> struct Box {
    T before;
    int count;
};
const Box<double> boxes[] = {{1, 51}, {2, 52}};

void tables(int n) {
    int i = 1;
    k<<<tiles[i - 1].grid, tiles[i].area(), tiles[i].bytes>>>();
    // = k block=182 grid=dim3(9, 10)
    k<<<tiles[i].steps[i], tiles[i].mode, tiles[i - 1].bytes>>>();
    // = k block=5 grid=16 smem=100
    k<<<boxes[i].count, both[i].last()>>>();
    // = k block=44 grid=52
    static const struct {
        int limit, threads;
    } rows[] = {{100, 128}, {10000, 1024}};
    for (const auto &row : rows)
        if (n < row.limit) {
            k<<<1, row.threads>>>();
            // = k block=128
            // = k block=1024
            return;
        }
}

typedef unsigned char Byte;
typedef unsigned Count;
using Half = std::uint16_t;

void typedefs() {
    int wide = 65536 + 300;
    const Byte byte = wide;
    const Half half = wide;
    Count count = half;
    count -= 301;
    k<<<byte, half, count % 10>>>();
    // = k block=300 grid=44 smem=5
}

static std::optional<int> threads_for(int n) {
    if (n < 0)
        return std::nullopt;
    return 96;
}

void optional(int n) {
    if (const auto threads = threads_for(n))
        k<<<1, *threads>>>();
    // = k block=96
}

void namesakes() {
    int wide = 65536 + 300, few = 3;
    {
        unsigned count = few;
        k<<<count, 1>>>();
        // = k block=1 grid=3
    }
    {
        int count = few - 11;
        k<<<count / 4 + 10, 1>>>();
        // = k block=1 grid=8
    }
    {
        unsigned short part = wide;
        k<<<part, 1>>>();
        // = k block=1 grid=300
    }
    {
        int part = wide + 1;
        k<<<part, 1>>>();
        // = k block=1 grid=65837
    }
}
