// Code that runs though nothing calls it by name, and declarations that are easy to misread.
// flags: -std=c++17
__global__ void k() {}

template <class T> struct Registered { static int done; };
template <class T> int Registered<T>::done = (k<<<1, 1>>>(), 0);
// = k block=1

struct Virtual { virtual void go() { k<<<1, 2>>>(); } };
// = k block=2

struct Defaulted { int field = (k<<<1, 3>>>(), 0); };
// = k block=3

void with_default(int = (k<<<1, 4>>>(), 0));
// = k block=4

struct Converts { operator int() const { k<<<1, 5>>>(); return 0; } };
// = k block=5

struct Range {
    int *begin() { k<<<1, 6>>>(); return 0; }
    // = k block=6
    int *end() { return 0; }
};

inline int operator""_go(unsigned long long) { k<<<1, 7>>>(); return 0; }
// = k block=7

static void at_exit() __attribute__((destructor));
static void at_exit() { k<<<1, 8>>>(); }
// = k block=8

static void clean(int *) { k<<<1, 9>>>(); }
// = k block=9

template <class T> struct Chosen { static void go() {} };
template <class T> struct Chosen<Registered<T>> { static void go() { k<<<1, 10>>>(); } };
// = k block=10

auto trailing() -> void { k<<<1, 11>>>(); }
// = k block=11

void (bracketed)() try { trailing(); with_default(0); } catch (...) { k<<<1, 12>>>(); }
// = k block=12

static auto started = [] { k<<<1, 13>>>(); return 0; }();
// = k block=13

struct Inline { static inline int done = (k<<<1, 14>>>(), 0); };
// = k block=14

struct Outer { struct Nested; };
struct Outer::Nested { void go() { k<<<1, 15>>>(); } };
// = k block=15

struct Deleted { static void operator delete(void *) { k<<<1, 16>>>(); } };
// = k block=16

template <class T> struct Deduced { Deduced(int) { k<<<1, 17>>>(); } };
// = k block=17
Deduced(int) -> Deduced<int>;
static Deduced deduced(1);

Virtual *all(Deleted *deleted) {
    int cleaned __attribute__((cleanup(clean))) = Registered<int>::done + Converts() + 1_go;
    Defaulted defaulted;
    with_default();
    for (int item : Range()) {
    }
    Chosen<Registered<int>>::go();
    Outer::Nested().go();
    delete deleted;
    return new Virtual;
}
