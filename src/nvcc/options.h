// The nvcc options that the guard must understand: those that take a value, and those that change what is
// made.
#pragma once

#include "nvcc/invocation.h"

typedef struct {
    const char *short_name;
    const char *long_name;
    bool takes_value;
    bool sets_phase;
    Phase phase;
} Option;

// The option that the word names, or NULL. `*attached` is the value in the same word, or NULL.
const Option *option_find(const char *word, const char **attached);
