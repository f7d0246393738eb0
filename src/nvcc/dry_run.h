// What nvcc would do, as its -dryrun lists it.
#pragma once

#include "util/process.h"

typedef LIST(Strings) Steps;

typedef struct {
    Variables environment; // that of the steps: the one nvcc was given, and what it sets
    Steps steps;           // each an argument vector
    const char *last_line; // the last step, as the shell would get it
} DryRun;

DryRun dry_run_read(Arena *arena, const char *listing, Variables given);
