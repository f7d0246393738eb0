template <class K> void start(K k) {
    k<<<1, 1>>>();
    // = k<7> block=1
}
