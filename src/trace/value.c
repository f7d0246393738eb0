#include "trace/value.h"

#include "formula/facts.h"
#include "trace/doubt_log.h"
#include "trace/memory.h"

// That of the first lost value under it, or NULL.
static const Loss *first_loss(const Pool *pool, Formula formula) {
    const Term *term = formula_term(pool, formula);
    for (size_t i = 0; i < operation_arity(term->op); i++)
        if (formula_has(pool, term->operands[i], HAS_LOST))
            return first_loss(pool, term->operands[i]);
    return term->loss;
}

Formula value_lost(Tracer *tracer, IntType type, Loss loss, Formula cause) {
    const Loss *earlier = loss.detail ? NULL : first_loss(&tracer->pool, cause);
    loss.place = loss.place.file ? loss.place : tracer->line.place;
    tracer->progress.leaves++;
    const Formula lost = formula_lost(&tracer->pool, type, tracer_term(tracer, cause).traits,
                                      earlier && earlier->detail ? earlier : COPY(tracer->arena, &loss));
    doubts_note_source(tracer, lost, cause);
    return lost;
}

static int weight_as_cause(const Tracer *tracer, Formula value) {
    const uint8_t traits = tracer_term(tracer, value).traits;
    return traits_of_gpu(traits) + (traits & HAS_LOST);
}

Formula value_chief_cause(const Tracer *tracer, FormulaList sources) {
    Formula chief = FORMULA_ZERO;
    for (size_t i = 0; i < sources.count; i++)
        if (weight_as_cause(tracer, sources.items[i]) > weight_as_cause(tracer, chief))
            chief = sources.items[i];
    return chief;
}

Formula value_lost_of(Tracer *tracer, IntType type, Loss loss, FormulaList sources) {
    const Formula lost = value_lost(tracer, type, loss, value_chief_cause(tracer, sources));
    for (size_t i = 0; i < sources.count; i++)
        doubts_note_source(tracer, lost, sources.items[i]);
    return lost;
}

Formula value_of_gpu(Tracer *tracer) {
    return formula_fact(&tracer->pool, FACT_MAJOR);
}

Formula value_kept_within(Tracer *tracer, Formula value, Range range) {
    Pool *pool = &tracer->pool;
    range = range_meet(range, range_of_type(TYPE_ANY));
    return formula_apply(pool, OP_MIN, formula_apply(pool, OP_MAX, value, formula_number(pool, range.low)),
                         formula_number(pool, range.high));
}

const Definition *definition_add(Tracer *tracer, const Definition *earlier, Formula value, Condition guard) {
    const bool replaces = earlier && earlier->guard == guard;
    return COPY(tracer->arena, (&(Definition){replaces ? earlier->earlier : earlier, value, guard}));
}

static Formula definition_within(Tracer *tracer, const Definition *definition, Condition path) {
    Conditions *all = &tracer->conditions;
    while (definition->earlier && !condition_meets(all, path, definition->guard))
        definition = definition->earlier;
    if (!definition->earlier || condition_implies(all, path, definition->guard))
        return definition->value;
    // The turns of a loop lie one within another, and each then needs only its own test.
    const Definition *outer = definition->earlier;
    if (condition_implies(all, definition->guard, outer->guard) &&
        condition_implies(all, outer->guard, path)) {
        const Formula either = condition_choose(all, condition_given(all, definition->guard, outer->guard),
                                                definition->value, outer->value);
        return definition_within(tracer, &(Definition){outer->earlier, either, outer->guard}, path);
    }
    const Formula earlier =
        definition_within(tracer, definition->earlier, condition_but_not(all, path, definition->guard));
    return condition_choose(all, condition_given(all, definition->guard, path), definition->value, earlier);
}

Formula definition_value(Tracer *tracer, const Definition *definition) {
    return definition ? value_here(tracer, definition_within(tracer, definition, tracer->path))
                      : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_OPERATION, NULL), FORMULA_ZERO);
}

Formula value_here(Tracer *tracer, Formula formula) {
    for (Term term; tracer->path != ALWAYS && (term = tracer_term(tracer, formula)).op == OP_IF;) {
        const Condition test = condition_of(&tracer->conditions, term.operands[0]);
        const bool taken = condition_meets(&tracer->conditions, tracer->path, test);
        if (taken && !condition_implies(&tracer->conditions, tracer->path, test))
            break;
        formula = term.operands[taken ? 1 : 2];
    }
    return formula;
}

Formula value_each(Tracer *tracer, Formula formula, Action action, const void *context) {
    Conditions *all = &tracer->conditions;
    formula = value_here(tracer, formula);
    const Term term = tracer_term(tracer, formula);
    tracer->steps_left--;
    if (term.op != OP_IF || tracer_is_spent(tracer))
        return action(tracer, formula, context);
    const Condition test = condition_of(all, term.operands[0]);
    const Condition otherwise = condition_but_not(all, tracer->path, test);
    tracer->path = condition_and(all, tracer->path, test);
    const Formula first = tracer->path ? value_each(tracer, term.operands[1], action, context) : FORMULA_ZERO;
    const Condition after_first = tracer->path;
    tracer->path = otherwise;
    const Formula second =
        tracer->path ? value_each(tracer, term.operands[2], action, context) : FORMULA_ZERO;
    const Formula result = after_first && tracer->path
                               ? formula_if(&tracer->pool, term.operands[0], first, second)
                           : after_first ? first
                                         : second;
    tracer->path = condition_or(all, after_first, tracer->path);
    return result;
}

// A handle is the same in any type, but a number in another arm of its choice is not.
static Formula choice_as(Tracer *tracer, Formula choice, IntType type) {
    const Term term = tracer_term(tracer, choice);
    if (term.size <= MAX_SPREAD_SIZE) {
        const Formula first = value_as(tracer, term.operands[1], type);
        return formula_if(&tracer->pool, term.operands[0], first, value_as(tracer, term.operands[2], type));
    }
    if (type.bits == 64)
        return choice;
    memory_escape(tracer, choice);
    return value_lost(tracer, type, BECAUSE(LOSS_TOO_LARGE, NULL), FORMULA_ZERO);
}

Formula value_as(Tracer *tracer, Formula value, IntType type) {
    Term *term = formula_term(&tracer->pool, value);
    if (!type.bits)
        return value;
    if (term->traits & HAS_HANDLE)
        return term->op == OP_IF ? choice_as(tracer, value, type) : value;
    // Clang's integers have no sign, so an input takes that of the first operation that needs one.
    if (term->type.sign == SIGN_EITHER && term->type.bits == type.bits && type.sign != SIGN_EITHER) {
        term->type = type;
        term->range = range_of_type(type);
    }
    if (type.sign == SIGN_EITHER && range_within(term->range, range_of_type(type)))
        return value;
    if (type.sign == SIGN_EITHER)
        type.sign = term->range.low < 0 ? SIGN_SIGNED : SIGN_UNSIGNED;
    return formula_convert(&tracer->pool, OP_WRAP, type, value);
}
