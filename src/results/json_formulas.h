// A launch's formulas, and what was shown of them, in JSON. docs/results.md has the form.
#pragma once

#include <jansson.h>

#include "results/results.h"

json_t *formulas_value(Arena *arena, const Formulas *formulas);
// NULL if they are damaged or too large.
const Formulas *formulas_read(Arena *arena, const json_t *value);
// Adds `outcome` and `assumes`, and `unproved`, `why`, `ceilings`, `floors` and `witness` where it has them.
void outcome_add(Arena *arena, json_t *object, const LaunchResult *result);
// Leaves the result alone if the object has no `outcome`. False if it is damaged.
bool outcome_read(Arena *arena, const json_t *object, LaunchResult *result);
