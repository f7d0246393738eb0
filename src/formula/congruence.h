// Whether two formulas agree in their low 32 bits, whatever types they are computed in. GCC turns
// int(n * sizeof(float) - 4) into (unsigned(n) + 1073741823) * 4, so one expression of the source can have
// another shape as an int than as a size_t.
#pragma once

#include "formula/formula.h"

// The formula without the conversions at its top that keep those bits.
Formula formula_low_word(const Pool *pool, Formula formula);
// True if their shapes show that a - b is one number, modulo 2^32.
bool formula_low_words_differ_by(const Pool *pool, Formula a, Formula b, uint32_t *difference);
bool formula_low_words_equal(const Pool *pool, Formula a, Formula b);
