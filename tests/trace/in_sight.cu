// Uses of a kernel's address that hide no launch.
typedef void (*Kernel)();
template <int N> __global__ void k() {}
[[noreturn]] void fail(const char *, int);
void other();

void queried() {
    const Kernel kernel = k<1>;
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, (const void *)kernel);
    cudaFuncSetCacheConfig((const void *)kernel, cudaFuncCachePreferShared);
    if (cudaError_t status = cudaGetLastError())
        fail("queried", status);
    kernel<<<1, 32>>>();
    // = k<1> block=32
    other();
}

static Kernel pick(bool is_wide) {
    return is_wide ? k<2> : k<3>;
}

void picked(bool is_wide) {
    for (int i = 0; i < 40; i++)
        pick(is_wide)<<<1, 32>>>();
    // = k<2> block=32
    // = k<3> block=32
}

static const Kernel table[] = {k<4>, k<5>};

void from_a_table(unsigned i) {
    table[i % 2]<<<1, 32>>>();
    // = k<4> block=32
    // = k<5> block=32
}

struct Plan {
    Kernel kernel;
    void *buffer;
    void run() const {
        kernel<<<1, 32>>>();
        // = k<6> block=32
    }
};

void in_a_local() {
    Plan plan = {k<6>, 0};
    cudaMalloc(&plan.buffer, 4);
    plan.run();
    cudaFree(plan.buffer);
}

static Kernel first() {
    return k<7>;
}

void kept_in_a_static() {
    static const Kernel kernel = first();
    kernel<<<1, 32>>>();
    // = k<7> block=32
}

void compared(Kernel given) {
    if (given != k<8>)
        k<8><<<1, 32>>>();
    // = k<8> block=32
}
