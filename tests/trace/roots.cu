// A function that code out of sight can call may get any arguments, whatever the calls in sight give it.
template <int N> __global__ void k() {}
void on_resize(void (*)(int));
void may_throw();

static void callback(int threads) {
    k<1><<<1, threads>>>();
    // = k<1> block=32
    // = k<1> block=threads
}

template <class T> void instantiated(int threads) {
    k<2><<<1, threads>>>();
    // = k<2> block=32
    // = k<2> block=threads
    int size = 64;
    [&] { k<7><<<1, size>>>(); }();
    // = k<7> block=64
}
template void instantiated<float>(int);

template <class T> struct Whole {
    void run(int threads) {
        k<3><<<1, threads>>>();
        // = k<3> block=32
        // = k<3> block=threads
    }
};
template struct Whole<int>;

struct Owner {
    void method(int threads) {
        k<4><<<1, threads>>>();
        // = k<4> block=32
        // = k<4> block=threads
    }
};
void on_owner(void (Owner::*)(int));

// Each file that calls it has its own copy, and its own results.
template <class T> void implicit(int threads) {
    k<5><<<1, threads>>>();
    // = k<5> block=32
}

void run() {
    callback(32);
    instantiated<float>(32);
    Whole<int>().run(32);
    Owner().method(32);
    implicit<int>(32);
    on_resize(callback);
    on_owner(&Owner::method);
}

struct Flush {
    int threads;
    ~Flush() {
        k<6><<<1, threads>>>();
        // = k<6> block=32
        // = k<6> block=2048
    }
};

void while_an_exception_passes() {
    Flush flush = {2048};
    may_throw();
    flush.threads = 32;
}
