#include "trace/index.h"

#include "formula/unwrapped.h"
#include "trace/addressing.h"
#include "trace/assumptions.h"
#include "trace/limits.h"

static bool is_below(Tracer *tracer, Formula value, Wide number) {
    return assumption_holds(
        tracer, formula_apply(&tracer->pool, OP_LESS, value, formula_number(&tracer->pool, number)));
}

// What tests on the way leave of the value, if that is few values from 0 up. Else it is empty.
static Range tested_range(Tracer *tracer, Formula value) {
    Pool *pool = &tracer->pool;
    if (!assumption_holds(tracer, formula_not(pool, formula_apply(pool, OP_LESS, value, FORMULA_ZERO))))
        return RANGE_EMPTY;
    for (Wide count = 1; count <= MAX_INDICES; count++)
        if (is_below(tracer, value, count))
            return (Range){0, count - 1};
    return RANGE_EMPTY;
}

// The test may be of the index before or after any of its conversions, none of which changes so small a
// number. GCC makes one test, of an unsigned value, out of `i >= 0 && i < 3`.
static Range range_of_index(Tracer *tracer, Formula index, bool tries_tests) {
    const Term term = tracer_term(tracer, index);
    if (term.range.high - term.range.low < MAX_INDICES)
        return term.range;
    if (!tries_tests)
        return RANGE_EMPTY;
    const Range tested = tested_range(tracer, index);
    if (!range_is_empty(tested))
        return tested;
    if (operation_arity(term.op) == 1 && term.type.bits >= 32) {
        const Range inner = range_of_index(tracer, term.operands[0], true);
        return range_within(inner, term.range) ? inner : RANGE_EMPTY;
    }
    Range range = RANGE_EMPTY;
    for (uint8_t bits = 32; bits <= 64 && range_is_empty(range); bits += 32)
        if (range_within(term.range, range_of_type((IntType){bits, SIGN_EITHER})))
            range = tested_range(
                tracer, formula_convert(&tracer->pool, OP_WRAP, (IntType){bits, SIGN_UNSIGNED}, index));
    return range;
}

Formula index_element(Tracer *tracer, const Address *array, Formula index, int64_t stride) {
    Pool *pool = &tracer->pool;
    const Formula whole = index;
    const int64_t whole_stride = stride;
    // GCC adds a number of bytes to a pointer.
    const Term bytes = tracer_term(tracer, formula_unconverted(pool, index));
    if (stride == 1 && bytes.op == OP_MULTIPLY && formula_is_number(pool, bytes.operands[1]) &&
        range_within(tracer_term(tracer, bytes.operands[1]).range, (Range){2, MAX_OFFSET})) {
        index = bytes.operands[0];
        stride = (int64_t)tracer_term(tracer, bytes.operands[1]).range.low;
    }
    // The elements of what came from outside are all unknown anyway.
    const Range range =
        range_of_index(tracer, index, !array->object->is_outside && !formula_has(pool, index, HAS_LOST));
    if (range_is_empty(range) || (stride == 1 && !range_is_point(range)))
        return address_index(tracer, array, whole, whole_stride)->handle;
    Formula element = address_index(tracer, array, formula_number(pool, range.high), stride)->handle;
    for (Wide i = range.high - 1; i >= range.low; i--) {
        const Formula number = formula_number(pool, i);
        element = formula_if(pool, formula_apply(pool, OP_EQUAL, index, number),
                             address_index(tracer, array, number, stride)->handle, element);
    }
    return element;
}
