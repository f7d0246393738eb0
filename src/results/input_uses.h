// Which launches each input that the manifest states went into.
#pragma once

#include "util/error.h"

// One input in one launch. A template's instantiations share one.
typedef struct {
    const char *input;
    Place stated_at;
    const char *kernel;
    Place place;
    bool replaces_local; // it stands in for a value that the source computes
} InputUse;

typedef LIST(InputUse) InputUses;

// A copy in the manifest's order, so that each input's uses lie together. Those that replace a local lead.
InputUses input_uses_sorted(Arena *arena, InputUses uses);
bool input_uses_share_input(const InputUse *a, const InputUse *b);
