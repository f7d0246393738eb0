// Clang keeps a label that nothing can reach, and the function is followed all the same.
template <int> __global__ void k() {}

void run(int n) {
    k<1><<<1, n>>>();
    // = k<1> block=n
    // clang = k<2> never
    return;
    goto done;
done:
    k<2><<<1, 2048>>>();
}
