#include "formula/unwrapped.h"

static bool is_wide_conversion(const Term *term) {
    return term->op == OP_FIT ||
           (term->op == OP_WRAP && !range_within(term->range, (Range){-SMALL_MASK, SMALL_MASK}));
}

Formula formula_unconverted(const Pool *pool, Formula formula) {
    while (is_wide_conversion(formula_term(pool, formula)))
        formula = formula_term(pool, formula)->operands[0];
    return formula;
}

Unwrapped formula_unwrapped(Pool *pool, Unwrapped *done, Formula formula) {
    Term term = *formula_term(pool, formula);
    const size_t arity = operation_arity(term.op);
    if (!arity || term.op == OP_LESS || term.op == OP_EQUAL || term.op == OP_RESIDENT ||
        (arity == 1 && !is_wide_conversion(&term)))
        return (Unwrapped){formula, FORMULA_ZERO};
    if (done[formula].value || done[formula].underflows)
        return done[formula];
    Unwrapped parts[3] = {{.value = term.operands[0]}};
    for (size_t i = term.op == OP_IF; i < arity; i++) {
        parts[i] = formula_unwrapped(pool, done, term.operands[i]);
        term.operands[i] = parts[i].value;
    }
    Formula underflows = term.op == OP_IF
                             ? formula_if(pool, term.operands[0], parts[1].underflows, parts[2].underflows)
                             : formula_or(pool, parts[0].underflows, parts[1].underflows);
    if (term.op == OP_WRAP && term.type.sign != SIGN_SIGNED) {
        underflows = formula_or(pool, underflows, formula_apply(pool, OP_LESS, parts[0].value, FORMULA_ZERO));
        return done[formula] = (Unwrapped){parts[0].value, underflows};
    }
    term.op = term.op == OP_WRAP ? OP_FIT : term.op;
    return done[formula] = (Unwrapped){formula_rebuild(pool, &term), underflows};
}

// A number, plus multiples of terms that are no sums themselves.
typedef struct {
    Formula terms[MAX_SUM_SIZE];
    Wide factors[MAX_SUM_SIZE];
    size_t count;
    Wide number;
} Sum;

static void sum_add(const Pool *pool, Sum *sum, Formula formula, Wide factor) {
    const Term *term = formula_term(pool, formula);
    const Range scale = formula_term(pool, term->operands[1])->range;
    if (term->op == OP_NUMBER) {
        sum->number += factor * term->range.low;
    } else if (term->op == OP_FIT) {
        sum_add(pool, sum, term->operands[0], factor);
    } else if (term->op == OP_ADD || term->op == OP_SUBTRACT) {
        sum_add(pool, sum, term->operands[0], factor);
        sum_add(pool, sum, term->operands[1], term->op == OP_ADD ? factor : -factor);
    } else if (term->op == OP_MULTIPLY && range_is_point(scale) &&
               range_within(range_apply(OP_MULTIPLY, range_of(factor), scale),
                            (Range){-SMALL_MASK, SMALL_MASK})) {
        sum_add(pool, sum, term->operands[0], factor * scale.low);
    } else {
        size_t i = 0;
        while (i < sum->count && sum->terms[i] != formula)
            i++;
        sum->count += i == sum->count;
        sum->terms[i] = formula;
        sum->factors[i] += factor;
    }
}

static Formula needed(Pool *pool, Formula formula, bool *tells);

// If the sum is at least 1 with each of its terms at 1, and only grows with them, one of them must be less.
static Formula needed_of_sum(Pool *pool, const Sum *sum, bool *tells) {
    Wide least = sum->number;
    for (size_t i = 0; i < sum->count; i++) {
        if (sum->factors[i] < 0)
            return FORMULA_ONE;
        least += sum->factors[i];
    }
    Formula any = least < 1 ? FORMULA_ONE : FORMULA_ZERO;
    for (size_t i = 0; least >= 1 && i < sum->count; i++)
        if (sum->factors[i])
            any = formula_or(pool, needed(pool, sum->terms[i], tells), any);
    return any;
}

static Formula needed(Pool *pool, Formula formula, bool *tells) {
    const Term term = *formula_term(pool, formula);
    const Formula *operands = term.operands;
    const Formula is_below = formula_apply(pool, OP_LESS, formula, FORMULA_ONE);
    if (formula_is_number(pool, is_below) || term.size > MAX_SUM_SIZE)
        return is_below;
    if (term.op == OP_FIT)
        return needed(pool, operands[0], tells);
    if (term.op == OP_MULTIPLY || term.op == OP_MIN) {
        const Formula first = needed(pool, operands[0], tells);
        return formula_or(pool, first, needed(pool, operands[1], tells));
    }
    if (term.op != OP_DIVIDE)
        return is_below;
    // For a positive b, a / b is below 1 just when a - b + 1 is.
    Sum sum = {.number = 1};
    sum_add(pool, &sum, operands[0], 1);
    sum_add(pool, &sum, operands[1], -1);
    const Formula of_sum = needed_of_sum(pool, &sum, tells);
    if (of_sum == FORMULA_ONE)
        return is_below;
    *tells |= !formula_is_number(pool, operands[1]);
    return formula_or(pool, of_sum, needed(pool, operands[1], tells));
}

Formula formula_needed_below_one(Pool *pool, Formula formula) {
    bool tells = false;
    const Formula condition = needed(pool, formula, &tells);
    return tells ? condition : FORMULA_ONE;
}
