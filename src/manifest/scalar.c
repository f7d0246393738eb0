#include "manifest/scalar.h"

Scalar scalar_of_formula(const Pool *pool, Formula formula) {
    return (Scalar){formula_term(pool, formula)->range,
                    formula_is_number(pool, formula) ? FORMULA_ZERO : formula};
}

Formula scalar_formula(Pool *pool, Scalar scalar) {
    return scalar_is_unknown(scalar) ? formula_lost(pool, TYPE_INT64, 0, loss_of(LOSS_RUNTIME))
           : scalar.formula          ? scalar.formula
                                     : formula_number(pool, scalar.range.low);
}

Scalar scalar_apply(Pool *pool, Operation op, Scalar a, Scalar b) {
    if (scalar_is_unknown(a) || scalar_is_unknown(b))
        return SCALAR_UNKNOWN;
    if (!a.formula && !b.formula)
        return (Scalar){.range = range_apply(op, a.range, b.range)};
    const Formula first = scalar_formula(pool, a);
    return scalar_of_formula(pool, formula_apply(pool, op, first, scalar_formula(pool, b)));
}

Scalar scalar_round_up(Pool *pool, Scalar a, Scalar unit) {
    if (scalar_is_unknown(a) || scalar_is_unknown(unit))
        return SCALAR_UNKNOWN;
    if (!a.formula && !unit.formula && unit.range.low < 0)
        return (Scalar){.range = RANGE_EMPTY};
    // The number joins the pool first, since the id of saved formulas depends on the order of their terms.
    if (a.formula || unit.formula)
        scalar_formula(pool, a.formula ? unit : a);
    // Division already rounds a negative number up.
    if (a.range.high >= 0)
        a = scalar_apply(pool, OP_ADD, a, scalar_apply(pool, OP_SUBTRACT, unit, scalar_number(1)));
    return scalar_apply(pool, OP_MULTIPLY, scalar_apply(pool, OP_DIVIDE, a, unit), unit);
}

Scalar scalar_if(Pool *pool, Formula condition, Scalar a, Scalar b) {
    if (scalar_is_unknown(a) || scalar_is_unknown(b))
        return SCALAR_UNKNOWN;
    const Formula first = scalar_formula(pool, a);
    return scalar_of_formula(pool, formula_if(pool, condition, first, scalar_formula(pool, b)));
}
