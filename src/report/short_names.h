// Long kernel names, shortened by their structure: Kernel<Gemm<...>>. No word is cut, and a name keeps what
// tells it from the other kernels of the same results.
#pragma once

#include "results/results.h"

typedef struct {
    Arena *arena;
    const Results *results; // may be NULL
    Strings sorted;         // a key for each of its kernels' names, once a name has been too long
} ShortNames;

// Printable. It is wider than `width` only where nothing more can go.
const char *short_name(ShortNames *names, const char *name, size_t width);
