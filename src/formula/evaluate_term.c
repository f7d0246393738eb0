#include "formula/search.h"

static Range resident_range(const Search *search, Range threads, Range smem) {
    const Range any = range_apply(OP_RESIDENT, threads, smem);
    if (!search->resident_blocks || range_is_empty(any) || threads.low < 1 || smem.low < 0)
        return any;
    return (Range){search->resident_blocks(search->context, (int64_t)wide_min(threads.high, INT32_MAX),
                                           (int64_t)wide_min(smem.high, INT32_MAX)),
                   search->resident_blocks(search->context, (int64_t)wide_min(threads.low, INT32_MAX),
                                           (int64_t)wide_min(smem.low, INT32_MAX))};
}

Range search_evaluate(const Search *search, const Term *term, const Range *values) {
    const Range a = values[term->operands[0]];
    const Range b = values[term->operands[1]];
    if (!operation_arity(term->op))
        return search->ignores_types && term->type.bits > 1 && !(term->traits & HAS_STATED)
                   ? search->ignores_masks ? RANGE_ALL : range_of_type(TYPE_ANY)
                   : term->range;
    switch (term->op) {
    case OP_WRAP:
        return search->ignores_types ? a : range_wrap(a, term->type);
    case OP_FIT:
        return search->ignores_types     ? a
               : search->signed_may_wrap ? range_wrap(a, term->type)
                                         : range_meet(a, range_of_type(term->type));
    case OP_AND:
        return search->ignores_masks && term->range.high > SMALL_MASK
                   ? range_join(a, range_apply(OP_AND, a, b))
                   : range_apply(OP_AND, a, b);
    case OP_IF:
        return range_is_empty(a)
                   ? a
                   : range_join(a.high ? b : RANGE_EMPTY, a.low ? RANGE_EMPTY : values[term->operands[2]]);
    case OP_RESIDENT:
        return resident_range(search, a, b);
    default:
        return range_apply(term->op, a, b);
    }
}
