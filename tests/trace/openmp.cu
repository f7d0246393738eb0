// What a thread of OpenMP does to its own copy leaves the block as it was, and what each does to a shared one is lost.
// flags: -fopenmp
__global__ void k() {}
void work(int);

static void unused(int n) {
#pragma omp parallel for private(n)
    for (int i = 0; i < 8; i++)
        work(n = i);
}

void run() {
    int block = 256;
#pragma omp parallel firstprivate(block)
    work(block *= 8);
    k<<<1, block>>>();
    // = k block=256
}

void split(int n) {
#pragma omp parallel sections firstprivate(n)
    {
#pragma omp section
        work(n++);
#pragma omp section
        work(n--);
    }
    k<<<1, n ? 32 : 64>>>();
    // = k block=32
    // = k block=64
}

void on_each_thread() {
    int sum = 0, block = 128;
#pragma omp parallel num_threads(64)
    {
#pragma omp critical
        sum += 32;
        k<<<2, block>>>();
        // = k block=128 grid=2
    }
    k<<<3, sum>>>();
    // = k block=? grid=3
}

void on_one_thread() {
#pragma omp parallel
    {
        int block = 2048;
#pragma omp single
        block = 32;
        k<<<4, block>>>();
        // gcc = k block=GOMP_single_start() ? 32 : 2048 grid=4
        // clang = k block=__kmpc_single() == 0 ? 2048 : 32 grid=4
    }
}

void in_a_loop() {
    int block = 64;
#pragma omp parallel for
    for (int device = 0; device < 4; device++)
        k<<<5, block>>>();
    // = k block=64 grid=5
}
