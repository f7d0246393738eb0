#include "prove/breach.h"

// No program caps a figure this high on purpose: every limit but that of the grid's x is far below it.
enum { UNCAPPED = 1 << 24 };
enum { MAX_ARMS = 8, STEPS_FOR_PLAIN_CEILING = 100000 };

Answer breach_ask(const Breach *breach, Goals goals) {
    return search_solve(&breach->prover->search, &goals, breach->all);
}

bool breach_rules_out(const Breach *breach, Goals goals) {
    Search *search = &breach->prover->search;
    search->is_hurried = search->hint != NULL;
    const Answer answer = breach_ask(breach, goals);
    search->is_hurried = false;
    return answer == ANSWER_NO;
}

int64_t breach_value(const Prover *prover, Formula formula) {
    return (int64_t)wide_max(wide_min(prover->search.values[formula].low, INT64_MAX), INT64_MIN);
}

Attempt breach_attempt(const Breach *breach) {
    const Prover *prover = breach->prover;
    const Bound *bound = breach->bound;
    Attempt attempt = prover->attempt;
    for (Figure figure = bound->first; figure < bound->end; figure++)
        if (*config_figure(&attempt.config, figure) == UNKNOWN)
            *config_figure(&attempt.config, figure) =
                figure_or_zero(breach_value(prover, prover->figures[figure]));
    if (bound->limit_kind == LIMIT_SHARED_MEMORY && !formula_is_number(&prover->pool, bound->limit)) {
        const Range opt_in = prover->search.values[prover->figures[FIGURE_OPT_IN]];
        attempt.config.opt_in = opt_in.high != OPT_IN_NONE;
        attempt.config.opt_in_bytes = opt_in.high < OPT_IN_ENOUGH ? (int64_t)opt_in.high : UNKNOWN;
    }
    return attempt;
}

bool breach_is_certain(const Breach *breach, bool by_stated_alone) {
    Prover *prover = breach->prover;
    Range *values = prover->search.values;
    Goals goals = breach->kept;
    for (size_t i = 0; i < breach->inputs.count; i++)
        if (!by_stated_alone || formula_has(&prover->pool, breach->inputs.items[i], HAS_STATED))
            goals = goals_with(goals, breach->inputs.items[i], values[breach->inputs.items[i]]);
    const bool is_certain =
        !formula_has(&prover->pool, breach->all, HAS_LOST | (by_stated_alone ? HAS_INPUT : 0)) ||
        breach_ask(breach, goals) == ANSWER_NO;
    prover->search.values = values;
    return is_certain;
}

// Leaves out the values that overflow on the way to these figures.
static Goals without_overflow(const Prover *prover, Figure first, Figure end) {
    Goals goals = prover->valid;
    for (Goal *goal = &goals.items[FIGURE_GRID]; goal < goals.items + goals.count; goal++)
        for (Figure i = first; i < end; i++)
            if (goal->formula == prover->figures[i] && !prover_is_all_stated(prover, goal->formula))
                *goal = (Goal){FROM(goal->range.low), goal->formula, true};
    return goals;
}

// Leaves the goals of the bound's own figures alone among those that make a launch valid.
static void drop_other_figures(const Breach *breach, Goals *goals) {
    const Prover *prover = breach->prover;
    for (size_t i = FIGURE_GRID; i < prover->valid.count; i++) {
        bool is_own = false;
        for (Figure figure = breach->bound->first; figure < breach->bound->end; figure++)
            is_own |= prover->valid.items[i].formula == prover->figures[figure];
        if (!is_own)
            goals->items[i] = (Goal){RANGE_ALL, .formula = FORMULA_ONE};
    }
}

// Whether the program's own choices, or the manifest's, bound the value. Types, the checks that only reject
// inputs, the need for another figure to be positive, and a total that an input divides do not count.
static bool is_capped(const Breach *breach, Formula value, Formula path) {
    Prover *prover = breach->prover;
    if (!formula_has(&prover->pool, value, HAS_INPUT))
        return true;
    const Term *core = formula_term(&prover->pool, breach_core(&prover->pool, value));
    if ((core->op == OP_DIVIDE || core->op == OP_SHIFT_RIGHT) &&
        formula_is_number(&prover->pool, core->operands[0]) &&
        formula_has(&prover->pool, core->operands[1], HAS_INPUT) &&
        !formula_has(&prover->pool, core->operands[1], HAS_STATED))
        return false;
    Goals goals = goals_with(without_overflow(prover, FIGURE_GRID, FIGURE_CLUSTER), path, range_of(1));
    goals.items[FIGURE_ASSUMED].formula = FORMULA_ONE;
    drop_other_figures(breach, &goals);
    prover->search.ignores_types = true;
    const bool is_bounded = breach_rules_out(breach, goals_with(goals, value, FROM(UNCAPPED)));
    // A launch that only a conversion leads to is not reached at all here, and that shows no cap.
    const bool has_cap = is_bounded && breach_ask(breach, goals_with(goals, breach->bound->is_broken,
                                                                     range_of(1))) == ANSWER_YES;
    prover->search.ignores_types = false;
    return has_cap;
}

// One arm of a choice may be capped too high, though another is not capped at all.
static bool has_failing_arm(const Breach *breach, Formula value, Formula path, size_t *arms) {
    Pool *pool = &breach->prover->pool;
    const Term term = *formula_term(pool, value);
    if (operation_arity(term.op) == 1)
        return has_failing_arm(breach, term.operands[0], path, arms);
    for (size_t i = 1; term.op == OP_IF && i <= 2 && ++*arms <= MAX_ARMS; i++) {
        const Formula own =
            formula_and(pool, path, i == 1 ? term.operands[0] : formula_not(pool, term.operands[0]));
        if (is_capped(breach, term.operands[i], own) ? witness_find(breach, own, false)
                                                     : has_failing_arm(breach, term.operands[i], own, arms))
            return true;
    }
    return false;
}

void bound_leave_unknown(Prover *prover, FigureGroup part) {
    prover->proof->unproved |= 1U << part;
    prover->proof->unknown |= 1U << part;
}

// An overflow in another figure excuses nothing, but no witness has one.
static Breach breach_of(Prover *prover, const Bound *bound) {
    Pool *pool = &prover->pool;
    Formula all = formula_apply(pool, OP_ADD, bound->value, bound->is_broken);
    if (bound->limit_kind == LIMIT_SHARED_MEMORY)
        all = formula_apply(pool, OP_ADD, all, prover->figures[FIGURE_OPT_IN]);
    const Goals reached = formulas_reached(prover->figures);
    const bool is_empty = bound->kind == BOUND_EMPTY;
    const Goals base =
        goals_with(is_empty ? reached : without_overflow(prover, bound->first, bound->end), all, RANGE_ALL);
    Goals failing = goals_with(is_empty ? reached : without_overflow(prover, FIGURE_GRID, FIGURE_CLUSTER),
                               all, RANGE_ALL);
    failing = goals_with(goals_with(failing, bound->is_broken, range_of(1)), prover->agreement, range_of(1));
    return (Breach){prover,
                    bound,
                    all,
                    goals_with(base, bound->is_broken, range_of(1)),
                    goals_with(base, bound->is_broken, range_of(0)),
                    .failing = failing};
}

// Where the way to the launch is too hard to search, a ceiling that holds on any way is still a ceiling.
static bool has_ceiling(const Breach *breach) {
    Prover *prover = breach->prover;
    prover->search.gave_up = false;
    if (ceiling_find(breach))
        return true;
    if (!prover->search.gave_up)
        return false;
    Breach plain = *breach;
    drop_other_figures(breach, &plain.broken);
    drop_other_figures(breach, &plain.kept);
    for (size_t i = 0; i < FIGURE_GRID; i++)
        plain.broken.items[i].formula = plain.kept.items[i].formula = FORMULA_ONE;
    prover->search.steps_left = figure_max(prover->search.steps_left, STEPS_FOR_PLAIN_CEILING);
    return ceiling_find(&plain);
}

static void settle(const Breach *breach, FigureGroup part) {
    Prover *prover = breach->prover;
    const Bound *bound = breach->bound;
    const bool is_stated = formula_has(&prover->pool, breach->all, HAS_STATED);
    const bool is_clear =
        !formula_has(&prover->pool, breach->all, HAS_GPU_INPUT) && breach->inputs.count <= MAX_WITNESS_INPUTS;
    const bool may_fail = is_clear && !prover->proof->is_doubted && !(prover->proof->dismissed & 1U << part);
    if (bound->kind == BOUND_EMPTY) {
        if (!(may_fail && witness_find(breach, FORMULA_ONE, true)) &&
            prover_is_all_stated(prover, breach->all))
            bound_leave_unknown(prover, part);
        return;
    }
    const bool is_closed =
        is_clear && (is_capped(breach, bound->value, FORMULA_ONE) || breach_rules_out(breach, breach->kept));
    if (may_fail && (is_closed ? witness_find(breach, FORMULA_ONE, false)
                               : (is_stated && witness_find(breach, FORMULA_ONE, true)) ||
                                     has_failing_arm(breach, bound->value, FORMULA_ONE, &(size_t){0})))
        return;
    prover->proof->unproved |= 1U << part;
    prover->open_figures |= (1U << bound->end) - (1U << bound->first);
    if (!is_clear || is_closed || bound->kind != BOUND_LIMIT || !has_ceiling(breach))
        bound_leave_unknown(prover, part);
}

void bound_prove(Prover *prover, const Bound *bound) {
    Pool *pool = &prover->pool;
    if (bound->is_broken == FORMULA_ZERO)
        return;
    Breach breach = breach_of(prover, bound);
    if (breach_ask(&breach, breach.broken) == ANSWER_NO)
        return;
    const FormulaList leaves = formula_leaves(pool->arena, &pool->terms, breach.all);
    for (size_t i = 0; i < leaves.count; i++)
        if (formula_term(pool, leaves.items[i])->op == OP_INPUT)
            PUSH(pool->arena, &breach.inputs, leaves.items[i]);
    settle(&breach, figure_group_of_limit(bound->limit_kind));
}
