template <class K> void start(K k) {
    k<<<1, 1>>>();
    // = ? unchecked=unread(__cudaPushCallConfiguration)
}
