// An opt-in raises a kernel's limit on dynamic shared memory to the amount that it names. That amount is a
// formula too, and often a choice: `if (bytes > 48 KiB) opt_in(bytes)` gives bytes > 49152 ? bytes : none.
// Each arm is reduced to none, a number, or "enough", which is what an amount equal to the launch's own is.
// The limit is then a choice between numbers, which the search settles quickly.
#include "prove/opt_in.h"

typedef struct {
    Formula bytes;
    Formula is_wrong;
} OptIn;

typedef struct {
    Prover *prover;
    const Range *reached; // by term, for those that were there at the start
    size_t arms;
} Simplifier;

static int64_t most_dynamic_smem(const Attempt *attempt, bool opt_in) {
    return smem_limit(attempt->gpu->arch, &attempt->needs, opt_in) -
           figure_or_zero(attempt->needs.static_smem);
}

static Formula unconverted(const Pool *pool, Formula formula) {
    while (operation_arity(formula_term(pool, formula)->op) == 1)
        formula = formula_term(pool, formula)->operands[0];
    return formula;
}

static bool share_a_leaf(const Pool *pool, Formula a, Formula b) {
    const FormulaList own = formula_leaves(pool->arena, &pool->terms, a);
    const FormulaList others = formula_leaves(pool->arena, &pool->terms, b);
    bool *is_own = NEW(pool->arena, bool, pool->terms.count);
    for (size_t i = 0; i < own.count; i++)
        is_own[own.items[i]] = true;
    for (size_t i = 0; i < others.count; i++)
        if (is_own[others.items[i]])
            return true;
    return false;
}

// An opt-in under a condition that is lost, such as a flag that says it was made before, is taken to be made.
// That is not so if the launch or its size follows the same lost value, as when it falls back after a
// refusal.
static bool is_taken_as_made(const Prover *prover, Formula condition) {
    const Pool *pool = &prover->pool;
    return !formula_has(pool, condition, HAS_INPUT | HAS_STATED) &&
           !share_a_leaf(pool, condition, prover->figures[FIGURE_SMEM]) &&
           !share_a_leaf(pool, condition, prover->figures[FIGURE_WHEN]);
}

static OptIn simplify(Simplifier *simplifier, Formula formula) {
    Prover *prover = simplifier->prover;
    Pool *pool = &prover->pool;
    const Formula smem = prover->figures[FIGURE_SMEM];
    const Formula bytes = unconverted(pool, formula);
    const Term term = *formula_term(pool, bytes);
    if (formula_is_number(pool, formula))
        return (OptIn){formula, FORMULA_ZERO};
    if (bytes == unconverted(pool, smem) || bytes == unconverted(pool, prover->source_smem))
        return (OptIn){formula_number(pool, OPT_IN_ENOUGH), FORMULA_ZERO};
    if (term.op != OP_IF || ++simplifier->arms > MAX_OPT_IN_ARMS) {
        const int64_t most = prover->attempt.gpu->arch ? most_dynamic_smem(&prover->attempt, true) : 0;
        const Formula is_short = formula_apply(pool, OP_LESS, formula, smem);
        const Formula is_refused = formula_apply(pool, OP_LESS, formula_number(pool, most), formula);
        return (OptIn){formula_number(pool, OPT_IN_ENOUGH), formula_or(pool, is_short, is_refused)};
    }
    const Formula condition = term.operands[0];
    if (range_is_point(simplifier->reached[condition]))
        return simplify(simplifier, term.operands[simplifier->reached[condition].low ? 1 : 2]);
    const OptIn a = simplify(simplifier, term.operands[1]);
    const OptIn b = simplify(simplifier, term.operands[2]);
    const Formula none = formula_number(pool, OPT_IN_NONE);
    if ((a.bytes == none || b.bytes == none) && is_taken_as_made(prover, condition))
        return a.bytes == none ? b : a;
    return (OptIn){formula_if(pool, condition, a.bytes, b.bytes),
                   formula_if(pool, condition, a.is_wrong, b.is_wrong)};
}

Formula opt_in_simplify(Prover *prover) {
    Pool *pool = &prover->pool;
    const Goals reached = formulas_reached(prover->figures);
    if (formula_is_number(pool, prover->figures[FIGURE_OPT_IN]) || !search_narrow(&prover->search, &reached))
        return FORMULA_ZERO;
    Simplifier simplifier = {prover, .reached = prover->search.values};
    const OptIn opt_in = simplify(&simplifier, prover->figures[FIGURE_OPT_IN]);
    prover->figures[FIGURE_OPT_IN] = opt_in.bytes;
    return opt_in.is_wrong;
}

// An opt-in that is refused leaves the default limit in force.
Formula opt_in_limit(Prover *prover) {
    Pool *pool = &prover->pool;
    const Formula bytes = prover->figures[FIGURE_OPT_IN];
    const Formula plain = formula_number(pool, most_dynamic_smem(&prover->attempt, false));
    const Formula most = formula_number(pool, most_dynamic_smem(&prover->attempt, true));
    const Formula granted = formula_if(pool, formula_apply(pool, OP_LESS, most, bytes), plain, bytes);
    const Formula is_enough =
        formula_not(pool, formula_apply(pool, OP_LESS, bytes, formula_number(pool, OPT_IN_ENOUGH)));
    return formula_if(pool, formula_apply(pool, OP_LESS, bytes, FORMULA_ZERO), plain,
                      formula_if(pool, is_enough, most, granted));
}
