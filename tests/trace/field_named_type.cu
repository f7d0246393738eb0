// A trait whose result is volatile makes no field of that name so.
__global__ void k() {}
template <class T> struct add_volatile { typedef volatile T type; };
add_volatile<int>::type *flag;
struct Options { int type; };

void run() {
    Options options;
    options.type = 64;
    k<<<1, options.type>>>();
    // = k block=64
}
