// This is gpu/limits.c again, for figures that are formulas. Each limit becomes a bound, such as
// block.x * block.y * block.z <= 896, which bound.c settles. A bound between two numbers is left to
// limits_check.
#include "prove/demands.h"

#include "formula/facts.h"
#include "formula/unwrapped.h"
#include "prove/bound.h"
#include "prove/floor.h"
#include "prove/opt_in.h"
#include "prove/overflow.h"
#include "prove/unknown.h"

// A formula is searched only where neither the numbers beside it nor another formula have already failed.
static void prove(Prover *prover, Bound bound) {
    Pool *pool = &prover->pool;
    if (formula_is_number(pool, bound.value) && formula_is_number(pool, bound.limit))
        return;
    for (size_t i = 0; i < prover->proof->failures.count; i++)
        if (prover->proof->failures.items[i].limit_kind == bound.limit_kind &&
            prover->proof->failures.items[i].is_empty == (bound.kind == BOUND_EMPTY))
            return;
    if (bound.kind == BOUND_LIMIT)
        bound.is_broken = formula_apply(pool, OP_LESS, bound.limit, bound.value);
    if (bound.limit_kind == LIMIT_CLUSTER || bound.limit_kind == LIMIT_COOPERATIVE)
        prover->breaks_whole_grid = formula_or(pool, bound.is_broken, prover->breaks_whole_grid);
    if (!cause_is_failure(limits_check(&prover->attempt, bound.limit_kind).cause))
        bound_prove(prover, &bound);
}

static void prove_limit(Prover *prover, LimitKind limit_kind, Figure figure, Formula limit) {
    prove(prover, (Bound){figure_names[figure], BOUND_LIMIT, limit_kind, prover->figures[figure], limit,
                          .first = figure, figure + 1});
}

// A figure has no value if its divisor is 0. If a stated range allows that, the figure is unknown.
static void check_divisor(Prover *prover, Formula divisor) {
    const Goals reached = formulas_reached(prover->figures);
    const Goals zero = goals_with(reached, divisor, range_of(0));
    if (search_solve(&prover->search, &zero, divisor) != ANSWER_YES)
        return;
    for (Figure i = FIGURE_GRID; i <= FIGURE_SMEM; i++) {
        const Goals has_value = goals_with(zero, prover->figures[i], RANGE_ALL);
        if (search_solve(&prover->search, &has_value, prover->figures[i]) == ANSWER_NO)
            unknown_leave(prover, 1U << figure_group_of(i), divisor, LOSS_NO_VALUE);
    }
}

// An input that makes a dimension empty gives a floor, and one that divides by zero never gets to the launch.
// But a stated range is a promise that each of its values works, so there they count.
static void check_stated_ranges(Prover *prover) {
    Pool *pool = &prover->pool;
    for (Figure i = FIGURE_GRID; i < FIGURE_SMEM; i++)
        if (formula_has(pool, prover->figures[i], HAS_STATED))
            prove(prover, (Bound){figure_names[i], BOUND_EMPTY, i < FIGURE_BLOCK ? LIMIT_GRID : LIMIT_THREADS,
                                  prover->figures[i], FORMULA_ONE,
                                  formula_apply(pool, OP_LESS, prover->figures[i], FORMULA_ONE), i, i + 1});
    for (Formula i = 0, count = (Formula)pool->terms.count; i < count; i++) {
        const Term term = *formula_term(pool, i);
        if ((term.op == OP_DIVIDE || term.op == OP_REMAINDER) &&
            prover_is_all_stated(prover, term.operands[1]) &&
            range_within(range_of(0), formula_term(pool, term.operands[1])->range))
            check_divisor(prover, term.operands[1]);
    }
}

// Sets the goals of a valid launch. False if no input meets them without an overflow, so that a proof would
// say nothing.
static bool leave_out_invalid(Prover *prover) {
    prover->valid = formulas_reached(prover->figures);
    for (Figure figure = FIGURE_GRID; figure <= FIGURE_SMEM; figure++) {
        const int64_t number = *config_figure(&prover->attempt.config, figure);
        const Range positive = figure == FIGURE_SMEM ? (Range){0, INT64_MAX} : (Range){1, INT32_MAX};
        if (number == UNKNOWN)
            prover->valid = goals_with(
                prover->valid, prover->figures[figure],
                prover_is_all_stated(prover, prover->figures[figure]) ? FROM(positive.low) : positive);
        else
            prover->figures[figure] = formula_number(&prover->pool, number);
    }
    // An opt-in takes an int, so a size that follows the inputs beyond that has overflowed.
    const Formula smem = prover->figures[FIGURE_SMEM];
    if (prover->attempt.config.opt_in && formula_has(&prover->pool, smem, HAS_INPUT))
        prover->valid =
            goals_with(prover->valid,
                       formula_apply(&prover->pool, OP_LESS, formula_number(&prover->pool, INT32_MAX), smem),
                       range_of(0));
    Goals exact = prover->valid;
    for (size_t i = FIGURE_GRID; i < exact.count; i++)
        exact.items[i].is_exact = !prover_is_all_stated(prover, exact.items[i].formula);
    return exact.count == FIGURE_GRID || search_solve(&prover->search, &exact, FORMULA_ZERO) != ANSWER_NO;
}

static void prove_block(Prover *prover) {
    Pool *pool = &prover->pool;
    const Attempt *attempt = &prover->attempt;
    const Arch *arch = attempt->gpu->arch;
    const int64_t most = kernel_max_threads(arch, &attempt->needs);
    Bound whole = {"block",
                   BOUND_LIMIT,
                   LIMIT_THREADS,
                   prover_volume(prover, FIGURE_BLOCK),
                   formula_number(pool, most),
                   .first = FIGURE_BLOCK,
                   FIGURE_SMEM};
    if (dim3_is_set(attempt->needs.required_block)) {
        Formula is_required = FORMULA_ONE;
        for (size_t i = 0; i < AXES; i++) {
            const Formula required = formula_number(pool, attempt->needs.required_block.axis[i]);
            is_required =
                formula_and(pool, is_required,
                            formula_apply(pool, OP_EQUAL, prover->figures[FIGURE_BLOCK + i], required));
        }
        whole.kind = BOUND_SHAPE;
        whole.is_broken = formula_not(
            pool, formula_or(pool, is_required, formula_apply(pool, OP_EQUAL, whole.value, FORMULA_ONE)));
    }
    prove(prover, whole);
    for (Figure i = 0; whole.kind == BOUND_LIMIT && i < (Figure)AXES; i++)
        if (arch->max_block.axis[i] < most)
            prove_limit(prover, LIMIT_THREADS, FIGURE_BLOCK + i,
                        formula_number(pool, arch->max_block.axis[i]));
}

static void prove_shared_memory(Prover *prover) {
    const Formula limit = opt_in_limit(prover);
    prove_limit(prover, LIMIT_SHARED_MEMORY, FIGURE_SMEM, limit);
    opt_in_check_least(prover, limit);
}

// This is read from the formula's shape, since ranges cannot show that 2 * n is even.
static bool is_multiple(const Pool *pool, Formula formula, Formula factor) {
    const Term *term = formula_term(pool, formula);
    const Range number = formula_term(pool, factor)->range;
    if (formula_unconverted(pool, formula) == formula_unconverted(pool, factor))
        return true;
    const Formula *operands = term->operands;
    switch (term->size > MAX_FACTOR_SIZE ? OP_LOST : term->op) {
    case OP_NUMBER:
        return range_is_point(number) && number.low && term->range.low % number.low == 0;
    case OP_WRAP:
    case OP_FIT:
        return is_multiple(pool, operands[0], factor);
    case OP_MULTIPLY:
        return is_multiple(pool, operands[0], factor) || is_multiple(pool, operands[1], factor);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MIN:
    case OP_MAX:
        return is_multiple(pool, operands[0], factor) && is_multiple(pool, operands[1], factor);
    case OP_IF:
        return is_multiple(pool, operands[1], factor) && is_multiple(pool, operands[2], factor);
    default:
        return false;
    }
}

// A cluster of zeros is none at all. Any other with an axis below 1 is empty, and is assumed not to occur.
static void leave_out_empty_clusters(Prover *prover) {
    Pool *pool = &prover->pool;
    const Formula *axes = &prover->figures[FIGURE_CLUSTER];
    Formula is_set = FORMULA_ZERO;
    Formula has_empty_axis = FORMULA_ZERO;
    for (size_t i = 0; i < AXES; i++) {
        const Formula axis = formula_convert(pool, OP_WRAP, (IntType){32, SIGN_SIGNED}, axes[i]);
        is_set = formula_or(pool, axes[i], is_set);
        has_empty_axis = formula_or(pool, formula_apply(pool, OP_LESS, axis, FORMULA_ONE), has_empty_axis);
    }
    const Formula is_empty = formula_and(pool, is_set, has_empty_axis);
    const Goals empty = goals_with(prover->valid, is_empty, range_of(1));
    if (search_solve(&prover->search, &empty, is_empty) != ANSWER_NO)
        prover->proof->assumes |= 1U << ASSUMES_NOT_EMPTY;
    for (size_t i = 0; i < AXES; i++)
        prover->valid = goals_with(prover->valid, axes[i], (Range){0, INT32_MAX});
}

// A grid that may not be a multiple of such a cluster is only unknown.
static void prove_cluster_formulas(Prover *prover) {
    Pool *pool = &prover->pool;
    const Formula *axes = &prover->figures[FIGURE_CLUSTER];
    const Formula size = prover_volume(prover, FIGURE_CLUSTER);
    Formula is_uneven = FORMULA_ZERO;
    for (size_t i = 0; i < AXES; i++) {
        const Formula blocks = prover->figures[FIGURE_GRID + i];
        const Formula rest =
            formula_apply(pool, OP_REMAINDER, blocks, formula_apply(pool, OP_MAX, axes[i], FORMULA_ONE));
        is_uneven = is_multiple(pool, blocks, axes[i]) ? is_uneven : formula_or(pool, rest, is_uneven);
    }
    leave_out_empty_clusters(prover);
    prove(prover, (Bound){"cluster", BOUND_LIMIT, LIMIT_CLUSTER, size,
                          formula_number(pool, figure_max(attempt_safe_cluster(&prover->attempt), 1)),
                          .first = FIGURE_CLUSTER, FIGURE_OPT_IN});
    const Goals uneven =
        goals_with(goals_with(prover->valid, prover->within, range_of(1)), is_uneven, FROM(1));
    if (!prover->proof->failures.count && search_solve(&prover->search, &uneven, is_uneven) != ANSWER_NO)
        unknown_leave(prover, 1U << GROUP_CLUSTER, is_uneven, LOSS_OPEN_INPUT);
}

static void prove_cluster(Prover *prover, Dim3 cluster) {
    const Attempt *attempt = &prover->attempt;
    const Needs *needs = &attempt->needs;
    Pool *pool = &prover->pool;
    if (!dim3_is_known(attempt->config.cluster) && dim3_equals(needs->cluster_dims, DIM3_NONE) &&
        !needs->cluster_required && !formula_has(pool, prover_volume(prover, FIGURE_CLUSTER), HAS_LOST))
        prove_cluster_formulas(prover);
    else if (!dim3_is_known(cluster) || !dim3_is_known(attempt->config.cluster))
        unknown_leave_figures(prover, 1U << GROUP_CLUSTER, 1U << GROUP_CLUSTER,
                              dim3_is_known(attempt->config.cluster) ? LOSS_KERNEL_FIGURES : LOSS_OPEN_INPUT);
    const uint32_t open = unknown_groups(&attempt->config, &attempt->needs);
    if (attempt->config.cooperative && open)
        unknown_leave_figures(prover, 1U << GROUP_GRID, open, LOSS_OPEN_INPUT);
    for (Figure i = 0; i < (Figure)AXES && !attempt->needs.grid_counts_clusters; i++) {
        const Formula blocks = prover->figures[FIGURE_GRID + i];
        const Formula size = formula_number(pool, cluster.axis[i]);
        if (cluster.axis[i] <= 1 || is_multiple(pool, blocks, size))
            continue;
        const Formula is_even = formula_not(pool, formula_apply(pool, OP_REMAINDER, blocks, size));
        prove(prover, (Bound){figure_names[FIGURE_GRID + i], BOUND_SHAPE, LIMIT_CLUSTER, blocks, size,
                              formula_not(pool, is_even), FIGURE_GRID + i, FIGURE_GRID + i + 1});
    }
}

static void prove_cooperative(Prover *prover) {
    Pool *pool = &prover->pool;
    const Attempt *attempt = &prover->attempt;
    const LaunchConfig *config = &attempt->config;
    const bool is_shape_known = dim3_is_known(config->block) && config->dynamic_smem != UNKNOWN;
    if (!attempt->gpu->sms || (is_shape_known && !attempt_resident_blocks(attempt))) {
        const Loss no_sms = {LOSS_GPU_FACT, .detail = fact_name(FACT_SMS)};
        if (!is_shape_known || !dim3_is_known(config->grid))
            unknown_leave(prover, 1U << GROUP_GRID,
                          attempt->gpu->sms
                              ? FORMULA_ZERO
                              : formula_lost(pool, TYPE_ANY, 0, loss_keep(pool->arena, &no_sms)),
                          LOSS_NO_VALUE);
        return;
    }
    const Formula resident = is_shape_known
                                 ? formula_number(pool, attempt_resident_blocks(attempt))
                                 : formula_apply(pool, OP_RESIDENT, prover_volume(prover, FIGURE_BLOCK),
                                                 prover->figures[FIGURE_SMEM]);
    // A block that no SM can hold is left to its own bounds.
    prover->valid = goals_with(prover->valid, resident, FROM(1));
    prove(prover, (Bound){"grid", BOUND_LIMIT, LIMIT_COOPERATIVE, prover_volume(prover, FIGURE_GRID),
                          formula_apply(pool, OP_MULTIPLY, resident, formula_number(pool, attempt->gpu->sms)),
                          .first = FIGURE_GRID, FIGURE_CLUSTER});
}

static void prove_grid(Prover *prover) {
    const Attempt *attempt = &prover->attempt;
    const Dim3 cluster = attempt_cluster(attempt);
    const bool is_cooperative = attempt->config.cooperative;
    // A cooperative grid has a far lower limit of its own. The x is last, as the others' ceilings may settle
    // it.
    for (Figure turn = 1; turn <= (Figure)AXES && !is_cooperative; turn++) {
        const Figure i = turn % AXES;
        const int64_t blocks = attempt->needs.grid_counts_clusters ? figure_max(cluster.axis[i], 1) : 1;
        prove_limit(prover, LIMIT_GRID, FIGURE_GRID + i,
                    formula_number(&prover->pool, attempt->gpu->arch->max_grid.axis[i] / blocks));
    }
    if (!dim3_equals(cluster, DIM3_NONE))
        prove_cluster(prover, cluster);
    else if (is_cooperative)
        prove_cooperative(prover);
}

void demands_prove(Prover *prover) {
    Proof *proof = prover->proof;
    const bool has_values = leave_out_invalid(prover);
    prover->search.focus_only = true;
    check_stated_ranges(prover);
    if (has_values) {
        prove_block(prover);
        prove_shared_memory(prover);
        prove_grid(prover);
        if (!proof->failures.count)
            floors_find(prover);
        if (!proof->failures.count && !proof->unknown && overflow_is_assumed(prover))
            proof->assumes |= 1U << ASSUMES_NO_OVERFLOW;
    } else if (!proof->failures.count) {
        // A cluster must divide the grid, so it is in question too.
        const bool has_cluster = !dim3_equals(attempt_cluster(&prover->attempt), DIM3_NONE);
        const uint32_t groups = unknown_groups(&proof->config, &prover->attempt.needs) | 1U << GROUP_GRID |
                                (uint32_t)has_cluster << GROUP_CLUSTER;
        unknown_leave(prover, groups, FORMULA_ZERO, LOSS_NO_VALUE);
    }
}
