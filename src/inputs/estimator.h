// Gives check/ the figures of PTX, by running the toolkit's ptxas.
#ifndef INPUTS_ESTIMATOR_H
#define INPUTS_ESTIMATOR_H

#include "kernel/module.h"

typedef struct {
    Arena *arena;
    const char *nvcc;   // the one whose ptxas to run; NULL to search
    const char *damage; // how some PTX was found to be cut or corrupt, or NULL
} Toolkit;

// An Estimator, whose context is a Toolkit.
void estimator_run(void *toolkit, uint32_t target, Image *estimate);

#endif
