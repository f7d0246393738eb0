// The fields of saved formulas that say what may excuse a failure.
#pragma once

#include <jansson.h>

#include "launch/formulas.h"

void doubts_add(json_t *object, const Formulas *formulas);
// `terms` has the pool's term for each saved one. False if a field is malformed.
bool doubts_read(Arena *arena, const json_t *object, const FormulaList *terms, Formulas *formulas);
// Whether the saved term at this position describes the GPU by no more than a name.
bool doubts_term_is_guessed(const json_t *object, size_t position);
