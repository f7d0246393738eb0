#include "trace/real.h"

// Below 2 to the power of the precision, whole numbers are exact and no quotient is rounded onto or past one.
// Each multiple of that power, or part of one, adds less than this to the error of so many roundings.
enum { MAX_ROUNDINGS = 6, MOST_ERROR = 16 };

// The root of k * k + 1 is only 1 / (2 * k) above k, so it is rounded onto k a little sooner.
enum { ROOT_BITS_LOST = 3 };
#define LARGEST_PRODUCT ((Wide)1 << 96)

// A floating-point value that is the ratio of two whole numbers, but for rounding.
typedef struct {
    Formula numerator;
    Formula denominator;
    uint8_t precision; // the lowest that it has had
    uint8_t roundings;
    bool is_root; // it is the square root of the numerator, and has no denominator
} Real;

struct Reals {
    LIST(Real) list;
    NumberMap positions; // from 1, by the lost value
};

struct Reals *reals_new(Arena *arena) {
    return COPY(arena, &(struct Reals){.positions.arena = arena});
}

static Formula record(Tracer *tracer, Real real, Formula cause) {
    const Formula value = value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_FLOATING_POINT, NULL), cause);
    const Term numerator = tracer_term(tracer, real.numerator);
    const Range exact =
        numerator.op == OP_NUMBER ? range_of_type(TYPE_ANY) : (Range){-LARGEST_PRODUCT, LARGEST_PRODUCT};
    if (real.precision && real.roundings <= MAX_ROUNDINGS && range_within(numerator.range, exact) &&
        !(numerator.traits & HAS_HANDLE)) {
        PUSH(tracer->arena, &tracer->reals->list, real);
        *number_map_slot(&tracer->reals->positions, value, 0, 0) = (uint32_t)tracer->reals->list.count;
    }
    return value;
}

// Its precision is 0 if there is none.
static Real recall(const Tracer *tracer, Formula value) {
    const uint32_t position = number_map_get(&tracer->reals->positions, value, 0, 0);
    return position ? tracer->reals->list.items[position - 1] : (Real){0};
}

static uint8_t lower(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

Formula real_of_constant(Tracer *tracer, Wide number) {
    return record(tracer,
                  (Real){formula_number(&tracer->pool, number), FORMULA_ONE, .precision = DOUBLE_PRECISION},
                  FORMULA_ZERO);
}

Formula real_of_integer(Tracer *tracer, Formula integer, Type type) {
    return record(tracer, (Real){integer, FORMULA_ONE, type.precision, .roundings = 1}, integer);
}

Formula real_as(Tracer *tracer, Formula value, Type type) {
    Real real = recall(tracer, value);
    const bool is_choice = type.precision && tracer_term(tracer, value).op == OP_IF;
    if (real.precision <= type.precision && !is_choice)
        return value;
    real.precision = lower(real.precision, type.precision);
    real.roundings++;
    return record(tracer, real, value);
}

Formula real_compute(Tracer *tracer, Operation op, Formula left, Formula right, Type type) {
    const Real a = recall(tracer, left);
    const Real b = recall(tracer, right);
    Real result = {0};
    if (a.denominator == FORMULA_ONE && b.denominator == FORMULA_ONE &&
        (op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_MIN || op == OP_MAX))
        result =
            (Real){op == OP_DIVIDE ? a.numerator : formula_apply(&tracer->pool, op, a.numerator, b.numerator),
                   op == OP_DIVIDE ? b.numerator : FORMULA_ONE,
                   lower(type.precision, lower(a.precision, b.precision)),
                   .roundings = (uint8_t)(a.roundings + b.roundings + 1)};
    return record(
        tracer, result,
        formula_apply(&tracer->pool, OP_ADD, a.precision ? right : left, a.precision ? left : right));
}

Formula real_root(Tracer *tracer, Formula value, Type type) {
    const Real square = recall(tracer, value);
    if (square.denominator != FORMULA_ONE)
        return value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_FLOATING_POINT, "sqrt"), value);
    return record(tracer,
                  (Real){square.numerator, FORMULA_ZERO, lower(square.precision, type.precision),
                         (uint8_t)(square.roundings + 1), true},
                  value);
}

// C's division rounds to zero, so the numerator is first moved outward where that is the wrong way.
static Formula divide(Pool *pool, Formula numerator, Formula denominator, Rounding rounding) {
    const Formula is_negative = formula_apply(pool, OP_LESS, denominator, FORMULA_ZERO);
    const Formula step = formula_apply(pool, OP_SUBTRACT, denominator,
                                       formula_if(pool, is_negative, formula_number(pool, -1), FORMULA_ONE));
    const Formula is_below_zero =
        formula_apply(pool, OP_XOR, formula_apply(pool, OP_LESS, numerator, FORMULA_ZERO), is_negative);
    if (rounding == ROUND_UP)
        numerator =
            formula_apply(pool, OP_ADD, numerator, formula_if(pool, is_below_zero, FORMULA_ZERO, step));
    else if (rounding == ROUND_DOWN)
        numerator =
            formula_apply(pool, OP_SUBTRACT, numerator, formula_if(pool, is_below_zero, step, FORMULA_ZERO));
    return formula_apply(pool, OP_DIVIDE, numerator, denominator);
}

// The error is a lost value's remainder, which is 0 while the numerator is small enough.
static Formula whole_part(Tracer *tracer, Real real, Rounding rounding) {
    Pool *pool = &tracer->pool;
    const Formula exact = real.is_root ? formula_apply(pool, OP_ROOT, real.numerator, rounding == ROUND_UP)
                                       : divide(pool, real.numerator, real.denominator, rounding);
    const Formula size = formula_apply(pool, OP_MAX, real.numerator,
                                       formula_apply(pool, OP_SUBTRACT, FORMULA_ZERO, real.numerator));
    const Formula multiples =
        formula_apply(pool, OP_SHIFT_RIGHT, formula_apply(pool, OP_MAX, size, FORMULA_ZERO),
                      formula_number(pool, real.precision - (real.is_root ? ROOT_BITS_LOST : 0)));
    if (!real.roundings || multiples == FORMULA_ZERO)
        return exact;
    const Formula span = formula_apply(
        pool, OP_ADD, formula_apply(pool, OP_MULTIPLY, multiples, formula_number(pool, MOST_ERROR)),
        FORMULA_ONE);
    return formula_apply(
        pool, OP_ADD, exact,
        formula_apply(pool, OP_REMAINDER,
                      value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_FLOATING_POINT, NULL), FORMULA_ZERO), span));
}

Formula real_round(Tracer *tracer, Formula value, Rounding rounding) {
    const Real real = recall(tracer, value);
    return record(tracer,
                  (Real){real.precision ? whole_part(tracer, real, rounding) : FORMULA_ZERO, FORMULA_ONE,
                         .precision = real.precision},
                  value);
}

Formula real_truncate(Tracer *tracer, Formula value, IntType type) {
    const Real real = recall(tracer, value);
    return real.precision
               ? formula_convert(&tracer->pool, OP_FIT, type, whole_part(tracer, real, ROUND_TO_ZERO))
               : value_lost(tracer, type, BECAUSE(LOSS_FLOATING_POINT, NULL), value);
}
