// What is volatile is told by name with GCC. That must not spread to everything of a common name.
__global__ void k() {}
template <class T> struct add_volatile { typedef volatile T type; };
add_volatile<int>::type *flag;
struct Options { int type, threads; };

typedef volatile int Shared;
using Alias = Shared;
struct Mailbox {
    volatile int x, y;
    Alias wanted;
};

void spin() {
    volatile int threads = 0;
    while (!threads) {
    }
}

void run(Mailbox &box) {
    Options options;
    options.type = 64;
    options.threads = 2;
    k<<<options.threads, dim3(options.type, 2)>>>();
    // = k block=dim3(64, 2) grid=2
    box.x = box.wanted = 32;
    k<<<box.wanted, box.x>>>();
    // = k block=? grid=?
}
