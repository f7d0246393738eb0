#include "formula/independence.h"

static Formula choose(Pool *pool, Formula condition, Formula a, Formula b) {
    const Formula result = formula_if(pool, condition, a, b);
    const bool is_too_deep =
        formula_term(pool, result)->op == OP_LOST && result != condition && result != a && result != b;
    return is_too_deep ? FORMULA_ZERO : result;
}

Formula formula_surely_both(Pool *pool, Formula a, Formula b) {
    return choose(pool, a, b, FORMULA_ZERO);
}

// A choice whose test is open is still independent where its two arms agree.
static Formula of_choice(Independence *independence, const Formula operands[3]) {
    Pool *pool = independence->pool;
    const Formula test = formula_where_independent(independence, operands[0]);
    const Formula first = formula_where_independent(independence, operands[1]);
    const Formula second = formula_where_independent(independence, operands[2]);
    const Formula taken = test ? choose(pool, operands[0], first, second) : FORMULA_ZERO;
    if (test == FORMULA_ONE)
        return taken;
    const Formula both = formula_surely_both(pool, first, second);
    const Formula agree = both ? formula_apply(pool, OP_EQUAL, operands[1], operands[2]) : FORMULA_ZERO;
    return choose(pool, test, taken, formula_surely_both(pool, both, agree));
}

static Formula of_operation(Independence *independence, Term term) {
    Pool *pool = independence->pool;
    if (term.op == OP_IF)
        return of_choice(independence, term.operands);
    Formula where = FORMULA_ONE;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        where = formula_surely_both(pool, where, formula_where_independent(independence, term.operands[i]));
    // The error of rounding is a lost value's remainder, by 1 for as long as there is none.
    if (!where && term.op == OP_REMAINDER)
        return formula_surely_both(pool, formula_where_independent(independence, term.operands[1]),
                                   formula_apply(pool, OP_EQUAL, term.operands[1], FORMULA_ONE));
    return where;
}

Formula formula_where_independent(Independence *independence, Formula formula) {
    uint32_t *done = number_map_slot(&independence->done, formula, 0, 0);
    if (!*done) {
        Formula where;
        if (!independence->settles(independence, formula, &where))
            where = of_operation(independence, *formula_term(independence->pool, formula));
        *done = where + 1;
    }
    return *done - 1;
}
