#include "prove/breach.h"

static size_t add_values(Prover *prover, Formula formula, Map *named, Witness *witness) {
    const FormulaList leaves = formula_leaves(prover->pool.arena, &prover->pool.terms, formula);
    for (size_t i = 0; i < leaves.count && witness->values.count < MAX_WITNESS_INPUTS; i++) {
        const char *name = formula_term(&prover->pool, leaves.items[i])->name;
        if (name && range_is_point(prover->search.values[leaves.items[i]]) && map_add(named, name))
            PUSH(prover->arena, &witness->values, (InputValue){name, breach_value(prover, leaves.items[i])});
    }
    return witness->values.count;
}

Witness witness_of(Prover *prover, Formula formula) {
    Witness witness = {0};
    Map named = {.arena = prover->pool.arena};
    witness.of_figure = add_values(prover, formula, &named, &witness);
    witness.of_choice = add_values(prover, prover->figures[FIGURE_WHEN], &named, &witness);
    add_values(prover, prover->figures[FIGURE_ASSUMED], &named, &witness);
    return witness;
}

bool witness_reaches(Prover *prover, const Range *values) {
    Pool *pool = &prover->pool;
    const Formula when = prover->figures[FIGURE_WHEN];
    if (!formula_has(pool, when, HAS_INPUT | HAS_LOST))
        return true;
    const FormulaList leaves = formula_leaves(pool->arena, &pool->terms, when);
    Goals goals = goals_with((Goals){0}, when, range_of(0));
    for (size_t i = 0; i < leaves.count && goals.count < MAX_GOALS; i++)
        if (formula_has(pool, leaves.items[i], HAS_STATED))
            goals = goals_with(goals, leaves.items[i], values[leaves.items[i]]);
    return search_solve(&prover->search, &goals, when) == ANSWER_NO;
}

// Lowers each input in turn, the stated ones or the others, and holds it there.
static void lower_inputs(const Breach *breach, Goals *goals, uint32_t kind) {
    Prover *prover = breach->prover;
    for (size_t i = 0; i < breach->inputs.count; i++) {
        const Formula input = breach->inputs.items[i];
        if (!formula_has(&prover->pool, input, kind) || !range_is_point(prover->search.values[input]))
            continue;
        search_least(&prover->search, goals, breach->all, input);
        *goals = goals_with(*goals, input, prover->search.values[input]);
    }
}

// Leaves the answer with the largest value that it finds.
static void raise_value(const Breach *breach, Goals goals) {
    const Formula value = breach->bound->value;
    Wide most = wide_min(formula_term(&breach->prover->pool, value)->range.high, UINT32_MAX);
    for (Wide wanted = most; breach->prover->search.values[value].low < most;
         wanted = (breach->prover->search.values[value].low + most + 1) / 2)
        if (breach_ask(breach, goals_with(goals, value, FROM(wanted))) != ANSWER_YES)
            most = wanted - 1;
}

static bool holds_onward(const Breach *breach, const Witness *witness) {
    if (breach->inputs.count != 1 || !witness->of_figure || breach->bound->kind != BOUND_LIMIT)
        return false;
    const Formula input = breach->inputs.items[0];
    const Wide least = witness->values.items[0].value;
    return breach_ask(breach, goals_with(breach->kept, input, FROM(least))) == ANSWER_NO &&
           breach_ask(breach, goals_with(breach->broken, input, FROM(least + 1))) == ANSWER_YES;
}

static bool fits_below(const Breach *breach, const Witness *witness) {
    const Range below = UP_TO(witness->holds_onward ? witness->values.items[0].value - 1 : 0);
    return witness->holds_onward &&
           breach_ask(breach, goals_with(breach->broken, breach->inputs.items[0], below)) == ANSWER_NO &&
           breach_ask(breach, goals_with(breach->kept, breach->inputs.items[0], below)) == ANSWER_YES;
}

static bool is_confirmed(const Breach *breach) {
    Prover *prover = breach->prover;
    const Bound *bound = breach->bound;
    const uint32_t figures = ((1U << bound->end) - (1U << bound->first)) | 1U << FIGURE_WHEN;
    const bool is_entrys = prover->proof->stated & 1U << figure_group_of_limit(bound->limit_kind);
    return (is_entrys || prover->bound_figures & figures) && breach_is_certain(breach, true) &&
           (is_entrys || witness_reaches(prover, prover->search.values));
}

bool witness_find(const Breach *breach, Formula path, bool by_stated_alone) {
    Prover *prover = breach->prover;
    const Bound *bound = breach->bound;
    const Goals broken = goals_with(breach->failing, path, range_of(1));
    Goals goals = broken;
    if (breach_ask(breach, goals) != ANSWER_YES)
        return false;
    // What is lowered last is what the failure is laid to.
    lower_inputs(breach, &goals, bound->kind == BOUND_EMPTY ? HAS_STATED : HAS_INPUT);
    lower_inputs(breach, &goals, bound->kind == BOUND_EMPTY ? HAS_INPUT : HAS_STATED);
    // A witness meets every condition on the way to the launch, related or not.
    const Answer whole = prover_reach(prover, goals, breach->all);
    const Attempt attempt = breach_attempt(breach);
    if (whole != ANSWER_YES || !breach_is_certain(breach, by_stated_alone) ||
        !cause_is_failure(limits_check(&attempt, bound->limit_kind).cause))
        return false;
    Failure failure = {bound->limit_kind, attempt.config, attempt.config,
                       .witness = witness_of(prover, breach->all)};
    Range *values = prover->search.values;
    failure.is_empty = bound->kind == BOUND_EMPTY;
    failure.is_confirmed = is_confirmed(breach);
    prover->search.values = values;
    if (bound->kind == BOUND_LIMIT) {
        raise_value(breach, broken);
        failure.at_worst = breach_attempt(breach).config;
    }
    failure.witness.figure = bound->name;
    failure.witness.formula = prover_text(prover, bound->value);
    failure.witness.holds_onward = holds_onward(breach, &failure.witness);
    failure.witness.fits_below = fits_below(breach, &failure.witness);
    PUSH(prover->arena, &prover->proof->failures, failure);
    return true;
}
