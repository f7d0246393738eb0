// Gives check/ the figures of PTX, by running the toolkit's ptxas.
#pragma once

#include "kernel/module.h"

typedef struct {
    Arena *arena;
    const char *nvcc; // the one whose ptxas to run; NULL to search
} Toolkit;

// An Estimator, whose context is a Toolkit.
void estimator_run(const void *toolkit, uint32_t target, Image *estimate);
