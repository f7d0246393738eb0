// Launches in every kind of class.
__global__ void k() {}

template <class T> struct Base { T *data; };
struct Plain {};

template <class T> struct Op : Base<T> {
    void run() { k<<<1, 1>>>(); }
    // = k block=1
};

template <class T> struct Op<T *> final : Base<T>, private Plain {
    void run() { k<<<1, 2>>>(); }
    // = k block=2
};

template <int N, bool = (N > 4)> struct Chosen : Base<char[N]> {
    static void run();
};

template <int N, bool B> void Chosen<N, B>::run() {
    k<<<1, N>>>();
    // = k block=3
}

struct alignas(16) Outer : Op<int> {
    struct Inner : Base<int> {
        ~Inner() { k<<<1, 4>>>(); }
        // = k block=4
        void operator()() { k<<<1, 5>>>(); }
        // = k block=5
    };
    friend void visit(Outer &) { k<<<1, 6>>>(); }
    // = k block=6
};

static struct : Base<int> {
    void run() { k<<<1, 7>>>(); }
    // = k block=7
} unnamed;

template <class T> struct Unused : Base<T> {
    void run() { k<<<1, 2048>>>(); }
};

void all(Op<float> &op, Op<int *> &special, Outer &outer) {
    op.run();
    special.run();
    Chosen<3>::run();
    Outer::Inner()();
    visit(outer);
    unnamed.run();
}
