// Gets each value of a block such as `n > 5 ? 1024 : 256`, which no compiler folds.
#pragma once

#include "infer/sites.h"

typedef struct {
    const char *text; // NULL if the block is no such choice
    size_t position;  // the token before which the text belongs
} ChoiceCopies;

// Code that probes the site once for each arm, in place of the site's own probe. Call it after
// launchers_mark and before any edit.
ChoiceCopies choice_copies(Tokens *tokens, const Site *site, size_t number);
