// The search's first counterexample is arbitrary, and a message should name the edge: "once n is 897 or
// more". So each input is lowered as far as the failure lasts. The launch at those values is then put to
// limits_check like any launch of numbers, and only what that refuses is reported. Last, the value is raised
// as far as it goes, since a fix has to cure the worst case.
#include "prove/witness.h"

#include "prove/fit.h"
#include "prove/source_names.h"
#include "util/text.h"

// Two inputs may have one name, as the results of two calls do. If their values differ, the second gets a
// number, as in "f() #2".
static void add_value(Prover *prover, Witness *witness, const char *name, int64_t value) {
    const char *shown = name;
    for (size_t i = 0, namesakes = 1; i < witness->values.count; i++) {
        if (!string_equals(witness->values.items[i].name, shown))
            continue;
        if (witness->values.items[i].value == value)
            return;
        shown = string_printf(prover->arena, "%s #%zu", name, ++namesakes);
    }
    PUSH(prover->arena, &witness->values, (InputValue){shown, value});
}

static size_t add_values(Prover *prover, Formula formula, Witness *witness) {
    const FormulaList leaves = formula_leaves(prover->pool.arena, &prover->pool.terms, formula);
    for (size_t i = 0; i < leaves.count && witness->values.count < MAX_WITNESS_INPUTS; i++) {
        const char *name = formula_term(&prover->pool, leaves.items[i])->name;
        if (name && range_is_point(prover->search.values[leaves.items[i]]))
            add_value(prover, witness, name, prover_value(prover, leaves.items[i]));
    }
    return witness->values.count;
}

Witness witness_of(Prover *prover, Formula formula) {
    Witness witness = {0};
    witness.of_figure = add_values(prover, formula, &witness);
    witness.of_choice = add_values(prover, prover->figures[FIGURE_WHEN], &witness);
    add_values(prover, prover->figures[FIGURE_ASSUMED], &witness);
    return witness;
}

bool witness_is_exact(const Prover *prover, Formula formula) {
    const Formula roots[] = {formula, prover->figures[FIGURE_WHEN], prover->figures[FIGURE_ASSUMED]};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const FormulaList leaves = formula_leaves(prover->pool.arena, &prover->pool.terms, roots[i]);
        for (size_t j = 0; j < leaves.count; j++)
            if (formula_term(&prover->pool, leaves.items[j])->name &&
                prover->search.values[leaves.items[j]].low > INT64_MAX)
                return false;
    }
    return true;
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
static void lower_inputs(const Counterexamples *examples, Goals *goals, uint32_t kind) {
    Prover *prover = examples->prover;
    for (size_t i = 0; i < examples->inputs.count; i++) {
        const Formula input = examples->inputs.items[i];
        if (!formula_has(&prover->pool, input, kind) || !range_is_point(prover->search.values[input]))
            continue;
        search_least(&prover->search, goals, examples->all, input);
        *goals = goals_with(*goals, input, prover->search.values[input]);
    }
}

// Leaves the answer with the largest value that it finds.
static void raise_value(const Counterexamples *examples, Goals goals) {
    const Formula value = examples->bound->value;
    Wide most = wide_min(formula_term(&examples->prover->pool, value)->range.high, UINT32_MAX);
    for (Wide wanted = most; examples->prover->search.values[value].low < most;
         wanted = (examples->prover->search.values[value].low + most + 1) / 2)
        if (counterexamples_ask(examples, goals_with(goals, value, FROM(wanted))) != ANSWER_YES)
            most = wanted - 1;
}

static bool holds_onward(const Counterexamples *examples, const Witness *witness) {
    if (examples->inputs.count != 1 || !witness->of_figure || examples->bound->kind != BOUND_LIMIT)
        return false;
    const Formula input = examples->inputs.items[0];
    const Wide least = witness->values.items[0].value;
    return counterexamples_ask(examples, goals_with(examples->kept, input, FROM(least))) == ANSWER_NO &&
           counterexamples_ask(examples, goals_with(examples->broken, input, FROM(least + 1))) == ANSWER_YES;
}

static bool fits_below(const Counterexamples *examples, const Witness *witness) {
    const Range below = UP_TO(witness->holds_onward ? witness->values.items[0].value - 1 : 0);
    return witness->holds_onward &&
           counterexamples_ask(examples, goals_with(examples->broken, examples->inputs.items[0], below)) ==
               ANSWER_NO &&
           counterexamples_ask(examples, goals_with(examples->kept, examples->inputs.items[0], below)) ==
               ANSWER_YES;
}

static bool is_confirmed(const Counterexamples *examples) {
    Prover *prover = examples->prover;
    const Bound *bound = examples->bound;
    const uint32_t figures = ((1U << bound->end) - (1U << bound->first)) | 1U << FIGURE_WHEN;
    const bool is_entrys = prover->proof->stated & 1U << figure_group_of_limit(bound->limit_kind);
    return (is_entrys || prover->bound_figures & figures) && counterexample_is_certain(examples, true) &&
           (is_entrys || witness_reaches(prover, prover->search.values));
}

static bool find(const Counterexamples *examples, Formula path, Formula wish, bool by_stated_alone) {
    Prover *prover = examples->prover;
    const Bound *bound = examples->bound;
    const Goals broken = goals_with(examples->failing, path, range_of(1));
    Goals goals = goals_with(broken, wish, range_of(1));
    if (counterexamples_ask(examples, goals) != ANSWER_YES)
        return false;
    // What is lowered last is what the failure is laid to.
    lower_inputs(examples, &goals, bound->kind == BOUND_EMPTY ? HAS_STATED : HAS_INPUT);
    lower_inputs(examples, &goals, bound->kind == BOUND_EMPTY ? HAS_INPUT : HAS_STATED);
    // A witness meets every condition on the way to the launch, related or not.
    const Answer whole = prover_reach(prover, goals, examples->all);
    if (whole == ANSWER_YES && !witness_is_exact(prover, examples->all)) {
        prover->needs_wrap = true;
        return false;
    }
    const Attempt attempt = counterexample_attempt(examples);
    if (whole != ANSWER_YES || !counterexample_is_certain(examples, by_stated_alone) ||
        !cause_is_failure(limits_check(&attempt, bound->limit_kind).cause))
        return false;
    Failure failure = {bound->limit_kind, attempt.config, attempt.config,
                       .witness = witness_of(prover, examples->all)};
    Range *values = prover->search.values;
    failure.is_empty = bound->kind == BOUND_EMPTY;
    failure.is_confirmed = is_confirmed(examples);
    prover->search.values = values;
    if (bound->kind == BOUND_LIMIT) {
        raise_value(examples, broken);
        failure.at_worst = counterexample_attempt(examples).config;
    }
    failure.witness.figure = bound->name;
    failure.witness.formula = prover_text(prover, bound->value, false);
    failure.witness.holds_onward = holds_onward(examples, &failure.witness);
    failure.witness.fits_below = fits_below(examples, &failure.witness);
    PUSH(prover->arena, &prover->proof->failures, failure);
    return true;
}

// A witness at which the launch fails for another reason too would mislead, so it is only the last resort.
bool witness_find(const Counterexamples *examples, Formula path, bool by_stated_alone) {
    Prover *prover = examples->prover;
    Pool *pool = &prover->pool;
    const Bound *bound = examples->bound;
    Formula wish = fit_of_others(prover, bound->first, bound->end);
    for (size_t i = 0; bound->kind == BOUND_EMPTY && i < examples->inputs.count; i++)
        if (formula_has(pool, examples->inputs.items[i], HAS_INPUT))
            wish = formula_and(pool, formula_apply(pool, OP_LESS, FORMULA_ZERO, examples->inputs.items[i]),
                               wish);
    return find(examples, path, wish, by_stated_alone) ||
           (wish != FORMULA_ONE && find(examples, path, FORMULA_ONE, by_stated_alone));
}

void witness_mend_reach(Prover *prover) {
    Proof *proof = prover->proof;
    if (!proof->reached_by.values.count || !attempt_fails(&prover->attempt))
        return;
    const Formula fits = fit_of_others(prover, 0, 0);
    const Goals agreed = goals_with(formulas_reached(prover->figures), prover->agreement, range_of(1));
    if (fits == FORMULA_ONE ||
        prover_reach(prover, goals_with(agreed, fits, range_of(1)), FORMULA_ZERO) != ANSWER_YES ||
        !witness_is_exact(prover, FORMULA_ZERO))
        return;
    const Witness witness = witness_of(prover, FORMULA_ZERO);
    if (!proof->confirmed || witness_reaches(prover, prover->search.values))
        proof->reached_by = witness;
}
