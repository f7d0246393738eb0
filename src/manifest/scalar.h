// One whole number of an expression, computed with the arithmetic of formulas. It is a number, a formula of
// inputs and facts, or unknown, as `runtime` is. Whatever is computed from an unknown one is unknown.
//
// A number is a range of one point, and joins a pool only when it meets a formula. Most manifests have only
// numbers, and so need no pool at all.
#pragma once

#include "formula/formula.h"

#define TYPE_INT64 ((IntType){64, SIGN_SIGNED})

typedef struct {
    Range range;     // empty where C gives no value
    Formula formula; // FORMULA_ZERO unless it is a formula
} Scalar;

#define SCALAR_UNKNOWN ((Scalar){.range = RANGE_ALL})

static inline Scalar scalar_number(Wide number) {
    return (Scalar){.range = range_of(number)};
}

static inline bool scalar_is_unknown(Scalar scalar) {
    return !scalar.formula && range_within(RANGE_ALL, scalar.range);
}

Scalar scalar_of_formula(const Pool *pool, Formula formula);
// An unknown scalar gives a lost value.
Formula scalar_formula(Pool *pool, Scalar scalar);
Scalar scalar_apply(Pool *pool, Operation op, Scalar a, Scalar b);
Scalar scalar_round_up(Pool *pool, Scalar a, Scalar unit);
Scalar scalar_if(Pool *pool, Formula condition, Scalar a, Scalar b);
