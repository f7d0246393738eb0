// The inputs that the user states for one kernel on one target. Each map is from a name to its Domain.
#pragma once

#include "formula/domain.h"
#include "launch/formulas.h"

typedef struct {
    const Map *shared; // for every kernel
    bool *used;        // by the domain's number
    Map own;           // for this kernel alone; they stand over the shared ones
} Bindings;

// Looks for the source's whole name, such as `args->heads`, and else for its last field's. What it finds
// counts as used. NULL if the name is not stated, or if `bindings` is NULL.
const Domain *bindings_find(const Bindings *bindings, const char *name);
// The input that replaces the local, which is among these terms, or NULL.
const Domain *bindings_find_for_local(Arena *scratch, const Bindings *bindings, const Terms *terms,
                                      NamedTerm local);
