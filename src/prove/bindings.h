// The inputs that the manifest states for one kernel on one target.
#pragma once

#include "check/plan.h"

typedef struct {
    const StatedInput *input; // NULL if the name is not stated
    const Domain *domain;
} Binding;

typedef struct {
    const Manifest *manifest;
    bool *used; // by input
    Map own;    // a name -> the Binding of the first entry that states it
} Bindings;

// Adds the entry's inputs. False for a mistake in the manifest that only this kernel brings out.
bool bindings_add(Bindings *bindings, Manifest *manifest, const Match *match, int64_t launch_bounds,
                  Error *error);
// By the source's whole name for it, else by its last field's. What it finds counts as used.
Binding bindings_find(const Bindings *bindings, const char *name);
