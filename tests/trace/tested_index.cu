// A test on the way bounds an index, as its type can.
__global__ void k() {}

static const int sizes[] = {64, 128, 256};

static int at(const int *table, unsigned long index) {
    if (index >= 2)
        throw 1;
    return table[index];
}

void run(unsigned level, int kind) {
    if (level < 3)
        k<<<sizes[level], 1>>>();
    // = k block=1 grid=level == 0 ? 64 : level == 1 ? 128 : 256
    if (kind >= 0 && kind < 2)
        k<<<sizes[kind], 1>>>();
    // = k block=1 grid=kind == 0 ? 64 : 128
    if (kind < 2)
        k<<<(sizes + 1)[kind], 1>>>();
    // = k block=1 grid=?
    k<<<sizes[level], 1>>>();
    // = k block=1 grid=?
}

void checked(int kind) {
    k<<<at(sizes, kind), 1>>>();
    // = k block=1 grid=kind == 0 ? 64 : 128
}
