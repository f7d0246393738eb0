// The values that a user states for an input, as in `rows: 1..4096` or `heads: {one_of: [8, 16..32]}`.
#pragma once

#include "formula/formula.h"

// The values from one formula to another, with both included.
typedef struct {
    Formula low;
    Formula high;
} Interval;

// The input may have any value of any interval. The terms may name facts and other inputs.
typedef struct {
    const char *name;
    Place place;
    size_t number; // among all the inputs that are stated
    Terms terms;
    LIST(Interval) intervals;
} Domain;
