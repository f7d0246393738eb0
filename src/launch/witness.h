// A witness is a value for each input, with which a launch fails. Saved results keep only the values.
#pragma once

#include "util/arena.h"

typedef struct {
    const char *name;
    int64_t value;
} InputValue;

typedef struct {
    LIST(InputValue) values;
    size_t of_figure;    // the first so many values are of inputs in the failing figure
    size_t of_choice;    // those from there up to here decide whether the launch is made
    const char *figure;  // "block" or "grid.y"; NULL if a number fails
    const char *formula; // that figure's; NULL if it is too long to show
    bool fits_below;     // it has one input, and fits for every smaller value
    bool holds_onward;   // it has one input, and fails for every larger value too
} Witness;
