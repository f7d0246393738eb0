// A kernel whose address leaves sight has one more launch, of which nothing is known.
typedef void (*Kernel)();
template <int N> __global__ void k() {}
void keep(Kernel);
void keep_any(const void *);
int count();
extern "C" void *memcpy(void *, const void *, size_t);

void handed_over() {
    keep(k<1>);
    // = k<1> unchecked=kernel-escaped(keep)
}

Kernel returned() {
    return k<2>;
    // = k<2> unchecked=kernel-escaped
}

struct Plan {
    Kernel kernel;
    long more[4];
};

void stored(Plan *plan) {
    plan->kernel = k<3>;
    // = k<3> unchecked=kernel-escaped
}

Plan in_a_result() { return Plan{k<4>, {}}; }
// = k<4> unchecked=kernel-escaped

void in_a_structure() {
    Plan plan = {k<5>, {}};
    keep_any(&plan);
    // = k<5> unchecked=kernel-escaped(keep_any)
}

static Kernel chosen() {
    return k<6>;
}

void after_the_last_launch() {
    const Kernel kernel = chosen();
    kernel<<<1, 32>>>();
    // = k<6> block=32
    if (count())
        keep(kernel);
    // = k<6> unchecked=kernel-escaped(keep)
}

static void serve(Kernel kernel) { for (;;) keep(kernel); }
// gcc = k<7> unchecked=kernel-escaped(keep)

void in_code_that_never_returns() {
    serve(k<7>);
    // clang = k<7> unchecked=kernel-escaped
}

static void pass_on(int, ...) {}

void among_variable_arguments() {
    pass_on(1, k<8>);
    // = k<8> unchecked=kernel-escaped
}

void as_a_number() {
    keep_any((void *)((unsigned long)k<9> ^ count()));
    // = k<9> unchecked=kernel-escaped
}

void as_bytes(char *buffer) {
    const Kernel kernel = k<10>;
    memcpy(buffer, &kernel, count());
    // = k<10> unchecked=kernel-escaped
}

static const Kernel shown[] = {k<11>};

void in_a_table_that_is_handed_over() {
    keep_any(shown);
    // = k<11> unchecked=kernel-escaped(shown)
}

static const Kernel table[] = {k<12>, k<13>};

void by_an_unknown_index(int i) {
    table[i]<<<1, 64>>>();
    // = ? block=64
    // = k<12> unchecked=unknown-kernel(table)
    // = k<13> unchecked=unknown-kernel(table)
}

static Kernel current;

void choose() {
    current = k<14>;
    // = k<14> unchecked=kernel-escaped
}

__global__ void parent(Kernel) {}

void to_the_gpu() {
    parent<<<1, 1>>>(k<16>);
    // = parent block=1
    // = k<16> unchecked=kernel-escaped
}

void through_a_pointer_to_the_runtime() {
    cudaError_t (*start)(const void *, dim3, dim3, void **, size_t, cudaStream_t) = cudaLaunchKernel;
    start((const void *)k<17>, 1, 2048, 0, 0, 0);
    // = ? unchecked=unread(cudaLaunchKernel)
    // = k<17> unchecked=kernel-escaped(cudaLaunchKernel)
}

void into_assembly() {
    asm volatile("" : : "r"(k<18>));
    // = k<18> unchecked=kernel-escaped
}

__global__ void listed() {}
struct Entry {
    char name[8];
    Kernel kernel;
} exported[] = {{"listed", listed}};
// = listed unchecked=kernel-escaped(exported)
