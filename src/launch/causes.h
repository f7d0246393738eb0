// Why a launch is unchecked: each thing that stands between it and a proof.
#pragma once

#include "formula/loss.h"

typedef struct {
    const Loss *loss;
    uint32_t
        groups; // the set of FigureGroup that it leaves unchecked; 0 for the way to the launch, or all of it
} UncheckedCause;

typedef LIST(UncheckedCause) Causes;

// Keeps a copy of the loss. One that is there already only gains the groups.
void causes_add(Arena *arena, Causes *causes, const Loss *loss, uint32_t groups);
void causes_add_all(Arena *arena, Causes *causes, const Causes *others);
