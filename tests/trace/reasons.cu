// Each lost value says what lost it, and at which of the user's lines.
__global__ void k() {}
extern "C" double erf(double);
extern "C" double sqrt(double);
bool more();
void read(int *);

void of_floating_point(double x, int n) {
    const int threads = erf(x) * 4096;
    k<<<1, threads>>>();
    // = k block=? why=floating-point(erf)@-1
    const int side = sqrt(n * 0.5);
    k<<<1, side * 2>>>();
    // = k block=? why=floating-point(sqrt)@-1
    const int share = n * 0.37;
    k<<<1, share>>>();
    // = k block=? why=floating-point@-1
}

void of_a_loop(int n) {
    int threads = 0;
    for (int i = 0; i < 100000; i++)
        threads += n;
    k<<<1, threads>>>();
    // gcc = k block=? why=loop(threads)@-2
    // clang = k block=? why=loop(i)@-2,loop(threads)@-2
}

void of_a_call_out_of_sight() {
    int threads = 32;
    read(&threads);
    k<<<1, threads>>>();
    // = k block=? why=clobbered(threads)@-1
}

static int setting = 32;

void configure(int value) {
    setting = value;
}

void of_another_function() {
    k<<<1, setting>>>();
    // = k block=? why=clobbered(setting)
}

void of_an_index(int i) {
    int sizes[64] = {32};
    k<<<1, sizes[i]>>>();
    // = k block=? why=memory(sizes[])
}
