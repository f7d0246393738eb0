#include "launch/opt_in.h"

#include "formula/facts.h"

// Choices share their arms, so a look at every path through a large one could take exponential time.
enum { MAX_COVERING_SIZE = 1000 };

OptIn opt_in_of_amount(Pool *pool, Formula amount) {
    const Formula is_none = formula_apply(pool, OP_LESS, amount, FORMULA_ZERO);
    return (OptIn){
        amount, formula_is_number(pool, amount) ? formula_number(pool, OPT_IN_ENOUGH) : amount,
        formula_if(pool, is_none, formula_number(pool, OPT_IN_NOT_MADE), formula_number(pool, OPT_IN_MADE))};
}

OptIn opt_in_unknown(Pool *pool, Formula lost) {
    return (OptIn){formula_number(pool, OPT_IN_ENOUGH), lost, formula_number(pool, OPT_IN_NOT_MADE)};
}

static Formula extreme(Pool *pool, Operation op, Formula a, Formula b, int64_t neutral) {
    const Formula nothing = formula_number(pool, neutral);
    return a == nothing ? b : b == nothing ? a : formula_apply(pool, op, a, b);
}

OptIn opt_in_either(Pool *pool, OptIn a, OptIn b) {
    return (OptIn){extreme(pool, OP_MAX, a.most, b.most, OPT_IN_NONE),
                   extreme(pool, OP_MIN, a.least, b.least, OPT_IN_ENOUGH),
                   formula_apply(pool, OP_MAX, a.stage, b.stage)};
}

OptIn opt_in_if(Pool *pool, Formula condition, OptIn a, OptIn b) {
    return (OptIn){formula_if(pool, condition, a.most, b.most), formula_if(pool, condition, a.least, b.least),
                   formula_if(pool, condition, a.stage, b.stage)};
}

Formula opt_in_default(Pool *pool) {
    return formula_apply(pool, OP_SUBTRACT, formula_fact(pool, FACT_SMEM_BLOCK),
                         formula_fact(pool, FACT_KERNEL_SMEM));
}

Formula opt_in_most(Pool *pool) {
    return formula_apply(pool, OP_SUBTRACT, formula_fact(pool, FACT_SMEM_OPT_IN),
                         formula_fact(pool, FACT_KERNEL_SMEM));
}

static Formula is_too_large(Pool *pool, Formula amount) {
    return formula_apply(pool, OP_LESS, opt_in_most(pool), amount);
}

Formula opt_in_is_refused(Pool *pool, Formula amount) {
    return formula_or(pool, is_too_large(pool, amount), formula_apply(pool, OP_LESS, amount, FORMULA_ZERO));
}

OptIn opt_in_if_granted(Pool *pool, OptIn state) {
    if (formula_has(pool, state.most, HAS_LOST))
        return state;
    const Formula is_enough = formula_apply(pool, OP_EQUAL, state.most, formula_number(pool, OPT_IN_ENOUGH));
    const Formula is_refused =
        formula_and(pool, formula_not(pool, is_enough), is_too_large(pool, state.most));
    const OptIn none = {formula_number(pool, OPT_IN_NONE), state.least,
                        formula_number(pool, OPT_IN_NOT_MADE)};
    return opt_in_if(pool, is_refused, none, state);
}

bool opt_in_covers(const Pool *pool, Formula amount, Formula size) {
    amount = formula_low_word(pool, amount);
    size = formula_low_word(pool, size);
    const Term *own = formula_term(pool, amount);
    const Term *other = formula_term(pool, size);
    uint32_t extra;
    // An amount that is a number is compared as one, with the size in full.
    if (own->op != OP_NUMBER && formula_low_words_differ_by(pool, amount, size, &extra))
        return extra <= INT32_MAX;
    if (amount == size || own->size + other->size > MAX_COVERING_SIZE)
        return amount == size;
    for (size_t i = 0; i < 2; i++) {
        const bool only_adds =
            own->op == OP_MAX ||
            (own->op == OP_ADD && formula_term(pool, own->operands[1 - i])->range.low >= 0);
        if (only_adds ? opt_in_covers(pool, own->operands[i], size)
                      : other->op == OP_MIN && formula_low_words_equal(pool, amount, other->operands[i]))
            return true;
    }
    return false;
}
