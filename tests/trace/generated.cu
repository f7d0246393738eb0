// Generated code that is too large to follow leaves its own launches unchecked, and no others.
template <int N> __global__ void k() {}

#define CASE(n) case n: threads = n % 1000 + 1; break;
#define TEN(M, n) M(n##0) M(n##1) M(n##2) M(n##3) M(n##4) M(n##5) M(n##6) M(n##7) M(n##8) M(n##9)
#define TENS(n) TEN(CASE, n)
#define HUNDRED(n) TENS(n##0) TENS(n##1) TENS(n##2) TENS(n##3) TENS(n##4) TENS(n##5) TENS(n##6) TENS(n##7) TENS(n##8) TENS(n##9)
#define THOUSAND(n) HUNDRED(n##0) HUNDRED(n##1) HUNDRED(n##2) HUNDRED(n##3) HUNDRED(n##4) \
    HUNDRED(n##5) HUNDRED(n##6) HUNDRED(n##7) HUNDRED(n##8) HUNDRED(n##9)

static int threads_for(int size) {
    int threads = 1;
    switch (size) { THOUSAND(1) HUNDRED(20) }
    return threads;
}

void in_place(int size) {
    int threads = 1;
    switch (size) { THOUSAND(1) HUNDRED(20) }
    k<1><<<1, threads>>>();
    // = ? unchecked=too-large
    // = k<1> unchecked=too-large
}

void in_a_helper(int size) {
    k<2><<<1, threads_for(size)>>>();
    // = k<2> block=? why=call(threads_for)
    k<3><<<1, 32>>>();
    // = k<3> block=32
}
