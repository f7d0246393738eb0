// What a thread of OpenMP does to its own copy leaves the block as it was.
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
