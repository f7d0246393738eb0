#include "prove/overflow.h"

#include "prove/fit.h"

// Whether narrowing left room for a conversion under these formulas to change a value. The shared memory has
// one of its own, to size_t, which Clang's form does not show.
static bool may_overflow(const Prover *prover, Formula fails) {
    const Pool *pool = &prover->pool;
    if (prover->search.values[prover->figures[FIGURE_SMEM]].low < 0)
        return true;
    bool *is_live = NEW(pool->arena, bool, pool->terms.count);
    is_live[fails] = is_live[prover->figures[FIGURE_WHEN]] = is_live[prover->figures[FIGURE_ASSUMED]] = true;
    for (Formula i = (Formula)pool->terms.count; i--;) {
        const Term *term = formula_term(pool, i);
        const size_t arity = is_live[i] ? operation_arity(term->op) : 0;
        if (arity == 1 && !range_within(prover->search.values[term->operands[0]], range_of_type(term->type)))
            return true;
        for (size_t j = 0; j < arity; j++)
            is_live[term->operands[j]] = true;
    }
    return false;
}

bool overflow_is_assumed(Prover *prover) {
    Pool *pool = &prover->pool;
    Search *search = &prover->search;
    const Formula fails =
        formula_or(pool, formula_not(pool, fit_of_others(prover, 0, 0)), prover->breaks_whole_grid);
    if (fails == FORMULA_ZERO)
        return false;
    const Goals within = goals_with(formulas_reached(prover->figures), prover->within, range_of(1));
    const Goals failing = goals_with(within, fails, range_of(1));
    search->steps_left = STEPS_A_QUESTION;
    search->signed_may_wrap = search->is_hurried = true;
    // The text of a formula leaves its conversions out, so a ceiling or a floor on one holds only where they
    // change nothing.
    const Goals reached = formulas_reached(prover->figures);
    const bool is_assumed = prover->has_edge_on_formula
                                ? search_narrow(search, &reached) && may_overflow(prover, fails)
                                : search_narrow(search, &within) && may_overflow(prover, fails) &&
                                      search_solve(search, &failing, fails) != ANSWER_NO;
    search->signed_may_wrap = search->is_hurried = false;
    return is_assumed;
}
