// What every generated case may use. gpus.py and runtime.cpp know a kernel's limits by its name.
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdarg>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <cuda.h>

#include "unseen.h"

// Most kernels are one case's own. All share this one, which is slow to compile, and first.cu defines it.
__global__ void heavy(float *, int);
// Each opt-in has a kernel of its own.
template <int Case> __global__ void tiled(float *, int) {}
// It is launched before each assert and throw, with the test as its block. So the results show what the guard
// knows of that test.
static __global__ void tested() {}

struct Tile {
    int rows;
    unsigned columns;
    int64_t bytes;
    short steps[2];
    int area() const { return rows * steps[0]; }
    void widen(unsigned by) { columns += by; }
};

template <class T, class U> static T divide_up(T count, U each) { return (count + each - 1) / each; }

template <class T> static void exchange(T &first, T &second) {
    const T held = first;
    first = second;
    second = held;
}

static inline Tile tile_of(int rows, unsigned columns) {
    if (rows < 16)
        return {16, columns, 1024, {1, 2}};
    return {rows, 32, 2048, {2, 4}};
}

template <int Turns> static int halved(int value) { return value > 256 ? halved<Turns - 1>(value / 2) : value; }
template <> inline int halved<0>(int) { return 256; }

// The rest is for the cases that try to mislead the guard.

struct Doubler {
    int &variable;
    ~Doubler() { variable = variable % 1024 * 2; }
};

struct Sizer {
    virtual int size(int) const { return 32; }
};

struct WideSizer : Sizer {
    int size(int value) const override { return value % 512 + 512; }
};

union Halves {
    int whole;
    short half[2];
};

struct Packed {
    unsigned low : 6;
    int high : 9;
};
