// A formula as its writer means it, in whole numbers. For an unsigned n of 1, n - 2 is 4,294,967,295 in the
// program, and -1 here.
#pragma once

#include "formula/formula.h"

typedef struct {
    Formula value;      // equal to the original wherever nothing wraps; a signed overflow has no value
    Formula underflows; // a negative number becomes an unsigned one on the way
} Unwrapped;

// What is tested, and a cast to a few bits, wrap on purpose and stay as they are. `done` has an item for each
// term up to the formula. It starts as zeros, and keeps the answer for each term that was passed.
Unwrapped formula_unwrapped(Pool *pool, Unwrapped *done, Formula formula);
// The term that is left once its outer conversions are taken off, but for those to a few bits.
Formula formula_unconverted(const Pool *pool, Formula formula);
// A condition that holds whenever the formula is below 1, and tells the search what ranges cannot: that
// (n + k - 1) / k is below 1 only if n or k is. FORMULA_ONE if it has nothing to tell.
Formula formula_needed_below_one(Pool *pool, Formula formula);
