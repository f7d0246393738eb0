// Formulas as people read them: in C's notation, with `?` for a lost value. Only conversions to 16 bits or
// fewer are shown.
#pragma once

#include "formula/formula.h"

// NULL if it would take more than `width` characters.
const char *formula_text(Arena *arena, const Terms *terms, Formula formula, size_t width);
// Gives terms the names that they have in `names`, the largest first, until it fits. With `is_exact` it also
// shows the wider conversions that a proof does not leave out, so that a reader who works the text out in
// whole numbers gets the value that the proof means.
const char *formula_named_text(Arena *arena, const Terms *terms, Formula formula, size_t width,
                               const char *const *names, bool is_exact);
// The names of the inputs under it, with commas between them.
const char *formula_inputs_text(Arena *arena, const Terms *terms, Formula formula);
