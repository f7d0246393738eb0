// Where a formula's value does not depend on some of its leaves. For `force || cc >= 80` and the leaf cc,
// that is where `force` holds. The answer is read from the formula's shape, so it may be false too often.
#pragma once

#include "formula/formula.h"

// Start it with `pool`, `settles`, `done.arena` and any `context`.
typedef struct Independence Independence;
struct Independence {
    Pool *pool;
    // May answer for a term itself, and does so for each leaf in question, with FORMULA_ZERO.
    bool (*settles)(Independence *independence, Formula formula, Formula *where);
    const void *context;
    NumberMap done;
};

// A truth that has one value whatever those leaves are, but for those of `settles`'s own answers.
Formula formula_where_independent(Independence *independence, Formula formula);
// `a && b`, or FORMULA_ZERO if that would be nested too deeply and so become a lost value.
Formula formula_surely_both(Pool *pool, Formula a, Formula b);
