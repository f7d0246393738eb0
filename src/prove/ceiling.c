// A ceiling is one less than the least value of some term with which the bound breaks. For a grid's y of
// (rows + 7) / 8, the least `rows` that passes 65,535 is 524,281, so the launch fits while rows <= 524,280.
//
// Each input is tried, and the highest ceiling is kept. Where no input has a useful one, as in n * m, the
// ceiling is put on the formula itself.
#include "prove/ceiling.h"

#include "formula/formula_text.h"
#include "prove/source_names.h"
#include "util/text.h"

Formula formula_core(const Pool *pool, Formula formula) {
    const Term *term = formula_term(pool, formula);
    const bool is_step = term->op == OP_ADD || term->op == OP_SUBTRACT || term->op == OP_MULTIPLY ||
                         term->op == OP_DIVIDE || term->op == OP_SHIFT_LEFT || term->op == OP_SHIFT_RIGHT ||
                         term->op == OP_MAX;
    return operation_arity(term->op) == 1 || (is_step && formula_is_number(pool, term->operands[1]))
               ? formula_core(pool, term->operands[0])
               : formula;
}

typedef struct {
    LimitCeiling ceiling;
    Formula term;
} Best;

// Keeps the ceiling on this term if it has one that is higher than the best so far.
static void try_term(const Counterexamples *examples, Formula term, const char *name, Best *best) {
    Prover *prover = examples->prover;
    const LimitKind limit_kind = examples->bound->limit_kind;
    const Goals broken = goals_with(examples->broken, term, FROM(0));
    if (!name ||
        !counterexamples_rule_out(examples, goals_with(examples->broken, term, UP_TO(best->ceiling.most))) ||
        counterexamples_ask(examples, broken) != ANSWER_YES ||
        search_least(&prover->search, &broken, examples->all, term) != ANSWER_YES ||
        !counterexample_is_certain(examples, false))
        return;
    const Attempt attempt = counterexample_attempt(examples);
    const Cause cause = limits_check(&attempt, limit_kind).cause;
    const int64_t most = prover_value(prover, term) - 1;
    if (cause && !cause_lacks_figure(cause) && most > best->ceiling.most &&
        !counterexamples_rule_out(examples, goals_with(examples->kept, term, UP_TO(most))))
        *best = (Best){{name, most, limit_kind, cause}, term};
}

// The largest of the readings of one name, or FORMULA_ZERO if an earlier input has that name.
static Formula readings_of(const Counterexamples *examples, size_t index) {
    Pool *pool = &examples->prover->pool;
    Formula largest = examples->inputs.items[index];
    const char *name = formula_term(pool, largest)->name;
    for (size_t i = 0; i < examples->inputs.count; i++) {
        if (!string_equals(formula_term(pool, examples->inputs.items[i])->name, name))
            continue;
        if (i < index)
            return FORMULA_ZERO;
        largest = formula_apply(pool, OP_MAX, largest, examples->inputs.items[i]);
    }
    return largest;
}

bool ceiling_find(const Counterexamples *examples) {
    Prover *prover = examples->prover;
    Pool *pool = &prover->pool;
    const Formula value = examples->bound->value;
    const Formula core = formula_core(pool, value);
    Best best = {0};
    for (size_t i = 0, tried = 0; i < examples->inputs.count && tried < MAX_INPUTS_TRIED; i++) {
        const Formula input = examples->inputs.items[i];
        const Formula readings =
            formula_has(pool, input, HAS_INPUT) ? readings_of(examples, i) : FORMULA_ZERO;
        tried += readings != FORMULA_ZERO;
        if (readings)
            try_term(examples, readings, formula_term(pool, input)->name, &best);
    }
    // "While it is at most 1" leaves an input no room, and is most likely said of a flag.
    if (best.ceiling.most <= 1 && !formula_has(pool, examples->all, HAS_LOST)) {
        if (core != value)
            try_term(examples, core, prover_subject(prover, core), &best);
        const char *name = best.ceiling.most > 1 ? NULL : prover_subject(prover, value);
        if (best.ceiling.most <= 1)
            try_term(examples, value,
                     name ? name
                          : string_printf(prover->arena, "%s(%s)", examples->bound->name,
                                          formula_inputs_text(pool->arena, &pool->terms, value)),
                     &best);
    }
    if (!best.ceiling.of)
        return false;
    PUSH(prover->arena, &prover->proof->ceilings, best.ceiling);
    // It is shown without its conversions, and means what it shows.
    const Formula shown = prover_unwrapped(prover, best.term).value;
    const Formula is_past = formula_apply(pool, OP_LESS, formula_number(pool, best.ceiling.most), shown);
    prover->has_edge_on_formula |= operation_arity(formula_term(pool, best.term)->op) > 0;
    prover->within = formula_and(pool, formula_not(pool, is_past), prover->within);
    return true;
}
