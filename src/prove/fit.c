#include "prove/fit.h"

#include "prove/opt_in.h"

static Formula between(Pool *pool, Formula least, Formula value, Formula most) {
    return formula_and(pool, formula_not(pool, formula_apply(pool, OP_LESS, value, least)),
                       formula_not(pool, formula_apply(pool, OP_LESS, most, value)));
}

Formula fit_of_dimension(Prover *prover, Figure figure) {
    const Arch *arch = prover->attempt.gpu->arch;
    const int64_t most = figure < FIGURE_BLOCK ? arch->max_grid.axis[figure - FIGURE_GRID]
                                               : arch->max_block.axis[figure - FIGURE_BLOCK];
    return between(&prover->pool, FORMULA_ONE, prover->figures[figure], formula_number(&prover->pool, most));
}

static Formula and_unless_number(Pool *pool, Formula condition, Formula others) {
    return formula_is_number(pool, condition) ? others : formula_and(pool, condition, others);
}

Formula fit_of_others(Prover *prover, Figure first, Figure end) {
    Pool *pool = &prover->pool;
    const Attempt *attempt = &prover->attempt;
    Formula fits = FORMULA_ONE;
    for (Figure i = FIGURE_GRID; i < FIGURE_SMEM; i++)
        if ((i < first || i >= end) && !formula_is_number(pool, prover->figures[i]))
            fits = and_unless_number(pool, fit_of_dimension(prover, i), fits);
    if (end <= FIGURE_BLOCK || first >= FIGURE_SMEM) {
        const Formula most = formula_number(pool, kernel_max_threads(attempt->gpu->arch, &attempt->needs));
        fits = and_unless_number(pool, between(pool, FORMULA_ONE, prover_volume(prover, FIGURE_BLOCK), most),
                                 fits);
    }
    if (end <= FIGURE_SMEM || first > FIGURE_SMEM)
        fits = and_unless_number(
            pool, between(pool, FORMULA_ZERO, prover->figures[FIGURE_SMEM], opt_in_limit(prover)), fits);
    return fits;
}
