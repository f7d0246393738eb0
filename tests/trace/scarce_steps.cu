// A root that has spent many of its steps still follows the small helper that fills in each launch.
__global__ void k() {}

template <int START> static int costly() {
    int sum = START;
    for (int i = 0; i < 100; i++)
        for (int j = 0; j < 100; j++)
            sum += i ^ j;
    return sum & 1;
}

static dim3 block_of(int rows) {
    int threads = 0;
    for (int i = 0; i < 64; i++)
        threads += i % 2;
    return dim3(threads, rows);
}

void run(int *out) {
    out[0] = costly<1>() + costly<2>() + costly<3>() + costly<4>() + costly<5>() + costly<6>();
    out[1] = costly<7>() + costly<8>() + costly<9>() + costly<10>() + costly<11>() + costly<12>();
    for (int turn = 0; turn < 24; turn++)
        k<<<1, block_of(4)>>>();
    // = k block=dim3(32, 4)
}
