static int set_by_attribute = 0, set_by_initialiser = 0;
static int untouched = 64;

__attribute__((constructor)) static void library_start() {
    set_by_attribute = 128;
}

inline bool library_configure() {
    set_by_initialiser = 256;
    return true;
}
static const bool library_is_configured = library_configure();

__global__ void library_kernel() {}

struct LibraryWarm {
    LibraryWarm(int threads) { library_kernel<<<1, threads>>>(); }
    // = library_kernel block=2048
};
static LibraryWarm library_warm(2048);

void library_exported(int threads) {
    library_kernel<<<2, threads>>>();
    // = library_kernel block=threads grid=2
}

template <int N> struct LibraryOp {
    void run() { library_kernel<<<3, N>>>(); }
    // = library_kernel block=96 grid=3
};
template struct LibraryOp<96>;

template <class Kernel> void library_launch(Kernel kernel, int threads) {
    kernel<<<4, threads>>>();
    // = k block=4096 grid=4
}

template <class Kernel> void library_unused(Kernel kernel) {
    kernel<<<5, 2048>>>();
}
