struct Work {
    bool is_small() const;
    Work *first_part() const;
    Work *next_part() const;
};

template <int N> __global__ void part_kernel() {}

template <int N> void walk(const Work &work) {
    if (work.is_small()) {
        part_kernel<N><<<1, 128>>>();
        // = part_kernel<1> block=128
        // = part_kernel<1> block=128
        return;
    }
    for (const Work *part = work.first_part(); part; part = part->next_part())
        walk<N>(*part);
}
