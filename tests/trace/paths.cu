// Code with several paths, where a figure must be right or unknown.
template <int N> __global__ void sized(int) {}
__global__ void either(int) {}
__global__ void dead(int) {}
bool is_large(int n);

static int tuned_threads = 64;
void tune(int threads) {
    tuned_threads = threads;
}

static void never_called() {
    dead<<<1, 2048>>>(0);
}

template <int N> void by_constant() {
    if (N > 1024)
        return;
    sized<N><<<1, N>>>(0);
    // = sized<8> block=8
}

void constants() {
    by_constant<8>();
    by_constant<2048>();
    if (sizeof(int) == 3)
        dead<<<1, 2048>>>(0);
    either<<<1, tuned_threads>>>(0);
    // = either block=?
}

void by_switch(int threads) {
    switch (threads) {
    case 64:
        sized<64><<<1, threads>>>(0);
        // = sized<64> block=64
        break;
    case 1024:
        sized<1024><<<1, threads>>>(0);
        // = sized<1024> block=1024
        break;
    }
}

void by_choice(int n) {
    either<<<1, n > 5 ? 1024 : 256>>>(n);
    // = either block=256
    // = either block=1024
}

void by_chained_choice(int n) {
    const int threads = n > 500 ? 512 : n > 100 ? 128 : n;
    const dim3 block(threads);
    either<<<1, block, threads * sizeof(float)>>>(n);
    // = either block=128 smem=512
    // = either block=512 smem=2048
    // = either block=n smem=n * 4
}

void by_constant_choice() {
    constexpr int threads = sizeof(int) == 4 ? 96 : 2048;
    sized<threads><<<1, threads>>>(0);
    // = sized<96> block=96
}

// The compiler cannot know that both calls give one answer: neither kernel may get the other's block.
void by_hidden_agreement(int n) {
    const int threads = is_large(n) ? 1024 : 32;
    if (is_large(n))
        sized<1><<<1, threads>>>(n);
    // = sized<1> block=is_large(n) ? 1024 : 32 when=is_large(n)
    else
        sized<2><<<1, threads>>>(n);
    // = sized<2> block=is_large(n) ? 1024 : 32 when=!is_large(n)
}

void by_early_return(int n) {
    const int threads = is_large(n) ? 1024 : 32;
    if (is_large(n))
        return;
    sized<3><<<1, threads>>>(n);
    // = sized<3> block=is_large(n) ? 1024 : 32 when=!is_large(n)
}
