#include "prove/breach.h"

#include "formula/formula_text.h"
#include "util/text.h"

enum { MAX_INPUTS_TRIED = 4 };

Formula breach_core(const Pool *pool, Formula formula) {
    const Term *term = formula_term(pool, formula);
    const bool is_step = term->op == OP_ADD || term->op == OP_SUBTRACT || term->op == OP_MULTIPLY ||
                         term->op == OP_DIVIDE || term->op == OP_SHIFT_LEFT || term->op == OP_SHIFT_RIGHT ||
                         term->op == OP_MAX;
    return operation_arity(term->op) == 1 || (is_step && formula_is_number(pool, term->operands[1]))
               ? breach_core(pool, term->operands[0])
               : formula;
}

// Keeps the ceiling on this term if it has one that is higher than the best so far.
static void try_term(const Breach *breach, Formula term, const char *name, Ceiling *best) {
    Prover *prover = breach->prover;
    const LimitKind limit_kind = breach->bound->limit_kind;
    const Goals broken = goals_with(breach->broken, term, FROM(0));
    if (!name || !breach_rules_out(breach, goals_with(breach->broken, term, UP_TO(best->most))) ||
        breach_ask(breach, broken) != ANSWER_YES ||
        search_least(&prover->search, &broken, breach->all, term) != ANSWER_YES ||
        !breach_is_certain(breach, false))
        return;
    const Attempt attempt = breach_attempt(breach);
    const Cause cause = limits_check(&attempt, limit_kind).cause;
    const int64_t most = breach_value(prover, term) - 1;
    if (cause && rule_of_problem(limit_kind, cause) != RULE_UNCHECKED && most > best->most &&
        !breach_rules_out(breach, goals_with(breach->kept, term, UP_TO(most))))
        *best = (Ceiling){name, most, rule_of_problem(limit_kind, cause)};
}

// The largest of the readings of one name, or FORMULA_ZERO if an earlier input has that name.
static Formula readings_of(const Breach *breach, size_t index) {
    Pool *pool = &breach->prover->pool;
    Formula largest = breach->inputs.items[index];
    const char *name = formula_term(pool, largest)->name;
    for (size_t i = 0; i < breach->inputs.count; i++) {
        if (!string_equals(formula_term(pool, breach->inputs.items[i])->name, name))
            continue;
        if (i < index)
            return FORMULA_ZERO;
        largest = formula_apply(pool, OP_MAX, largest, breach->inputs.items[i]);
    }
    return largest;
}

// It is shown before a "<=", which binds more tightly than a choice or a mask.
static const char *subject_of(Prover *prover, Formula term) {
    const char *text = prover_text(prover, term);
    size_t depth = 0;
    for (const char *at = text; at && *at; at++) {
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (!depth && at > text && at[-1] == ' ' && strchr("?&|^", *at))
            return string_printf(prover->arena, "(%s)", text);
    }
    return text;
}

static void add_ceiling(Prover *prover, Ceiling ceiling) {
    Ceilings *ceilings = &prover->proof->ceilings;
    for (size_t i = 0; i < ceilings->count; i++)
        if (ceilings->items[i].rule == ceiling.rule && string_equals(ceilings->items[i].of, ceiling.of)) {
            ceilings->items[i].most = figure_min(ceilings->items[i].most, ceiling.most);
            return;
        }
    PUSH(prover->arena, ceilings, ceiling);
}

bool ceiling_find(const Breach *breach) {
    Prover *prover = breach->prover;
    Pool *pool = &prover->pool;
    const Formula value = breach->bound->value;
    const Formula core = breach_core(pool, value);
    Ceiling best = {0};
    for (size_t i = 0, tried = 0; i < breach->inputs.count && tried < MAX_INPUTS_TRIED; i++) {
        const Formula input = breach->inputs.items[i];
        const Formula readings = formula_has(pool, input, HAS_INPUT) ? readings_of(breach, i) : FORMULA_ZERO;
        tried += readings != FORMULA_ZERO;
        if (readings)
            try_term(breach, readings, formula_term(pool, input)->name, &best);
    }
    // "While it is at most 1" leaves an input no room, and is most likely said of a flag.
    if (best.most <= 1 && !formula_has(pool, breach->all, HAS_LOST)) {
        if (core != value)
            try_term(breach, core, subject_of(prover, core), &best);
        const char *name = best.most > 1 ? NULL : subject_of(prover, value);
        if (best.most <= 1)
            try_term(breach, value,
                     name ? name
                          : string_printf(prover->arena, "%s(%s)", breach->bound->name,
                                          formula_inputs_text(pool->arena, &pool->terms, value)),
                     &best);
    }
    if (best.of)
        add_ceiling(prover, best);
    return best.of != NULL;
}
