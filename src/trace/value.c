// Choices between values, and arithmetic as C does it.
#include "trace/tracer.h"

#include "formula/facts.h"

Formula value_lost(Tracer *tracer, IntType type, Formula cause) {
    tracer->leaves++;
    return formula_lost(&tracer->pool, type, tracer_term(tracer, cause).traits, NULL);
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

const Held *held_add(Tracer *tracer, const Held *earlier, Formula value, Condition guard) {
    const bool replaces = earlier && earlier->guard == guard;
    return COPY(tracer->arena, (&(Held){replaces ? earlier->earlier : earlier, value, guard}));
}

static Formula held_within(Tracer *tracer, const Held *held, Condition path) {
    Conditions *all = &tracer->conditions;
    while (held->earlier && !condition_meets(all, path, held->guard))
        held = held->earlier;
    if (!held->earlier || condition_implies(all, path, held->guard))
        return held->value;
    // The turns of a loop lie one within another, and each then needs only its own test.
    const Held *outer = held->earlier;
    if (condition_implies(all, held->guard, outer->guard) && condition_implies(all, outer->guard, path)) {
        const Formula either =
            condition_choose(all, condition_given(all, held->guard, outer->guard), held->value, outer->value);
        return held_within(tracer, &(Held){outer->earlier, either, outer->guard}, path);
    }
    const Formula earlier = held_within(tracer, held->earlier, condition_but_not(all, path, held->guard));
    return condition_choose(all, condition_given(all, held->guard, path), held->value, earlier);
}

Formula held_value(Tracer *tracer, const Held *held) {
    return held ? value_here(tracer, held_within(tracer, held, tracer->path))
                : value_lost(tracer, TYPE_ANY, FORMULA_ZERO);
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

FormulaList value_leaves(Tracer *tracer, Formula formula) {
    uint32_t *slot = tracer_known(tracer, KNOWN_LEAVES, formula, 0, 0);
    if (!*slot) {
        Arena *scratch = arena_new();
        const FormulaList leaves = formula_leaves(scratch, &tracer->pool.terms, formula);
        PUSH(tracer->arena, &tracer->leaf_lists,
             (FormulaList){arena_copy(tracer->arena, leaves.items, leaves.count * sizeof(Formula)),
                           leaves.count, 0});
        *slot = (uint32_t)tracer->leaf_lists.count;
        arena_free(scratch);
    }
    return tracer->leaf_lists.items[*slot - 1];
}

Formula value_as(Tracer *tracer, Formula value, IntType type) {
    Term *term = formula_term(&tracer->pool, value);
    if (!type.bits || term->traits & HAS_HANDLE)
        return value;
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

typedef struct {
    const Instruction *instruction;
    Formula other;
} Pair;

// Two places in one object compare as their offsets do, and other objects in sight are not the same.
static Formula compute_addresses(Tracer *tracer, Formula right, const void *context) {
    const Pair *pair = context;
    const Operation op = pair->instruction->op;
    const Formula left = pair->other;
    if (!formula_has(&tracer->pool, left, HAS_HANDLE) && !formula_has(&tracer->pool, right, HAS_HANDLE))
        return value_compute(tracer, pair->instruction, left, right);
    const Address *a = address_in(tracer, left);
    const Address *b = address_in(tracer, right);
    const bool is_known = a && b && !a->is_vague && !b->is_vague;
    const bool has_offsets = is_known && a->object == b->object &&
                             (tracer->program->has_layouts ||
                              (a->parent == b->parent && a->field == b->field && a->index == b->index));
    const Address *own = a ? a : b;
    if (has_offsets && (op == OP_EQUAL || op == OP_LESS || op == OP_SUBTRACT))
        return formula_number(&tracer->pool, range_apply(op, range_of(a->bytes), range_of(b->bytes)).low);
    if (op == OP_EQUAL && own && !own->object->pointer &&
        (left == FORMULA_ZERO || right == FORMULA_ZERO ||
         (is_known && a->object != b->object && !b->object->pointer)))
        return FORMULA_ZERO;
    if (op != OP_EQUAL && op != OP_LESS) {
        memory_expose(tracer, left);
        memory_expose(tracer, right);
    }
    return value_lost(tracer, pair->instruction->type.integer, FORMULA_ZERO);
}

static Formula compute_with_each(Tracer *tracer, Formula left, const void *context) {
    const Pair *pair = context;
    return value_each(tracer, pair->other, compute_addresses, &(Pair){pair->instruction, left});
}

Formula value_equal(Tracer *tracer, Formula a, Formula b, IntType view) {
    return value_compute(tracer,
                         &(Instruction){DO_COMPUTE, OP_EQUAL, .type.integer = TYPE_BOOL, .view = view}, a, b);
}

Formula value_compute(Tracer *tracer, const Instruction *instruction, Formula left, Formula right) {
    Pool *pool = &tracer->pool;
    const IntType type = instruction->type.integer;
    IntType view = instruction->view;
    if (formula_has(pool, left, HAS_HANDLE) || formula_has(pool, right, HAS_HANDLE))
        return value_each(tracer, left, compute_with_each, &(Pair){instruction, right});
    if (instruction->type.kind == KIND_OTHER)
        return real_compute(tracer, instruction->op, left, right, instruction->type);
    const Address *pointee =
        instruction->op == OP_EQUAL && right == FORMULA_ZERO && tracer_recall(tracer, KNOWN_POINTEE, left)
            ? address_in(tracer, left)
            : NULL;
    if (pointee && condition_implies(&tracer->conditions, tracer->path, pointee->object->was_read))
        return FORMULA_ZERO;
    // Equality needs both sides read alike, and the one that is no number says how.
    if (view.sign == SIGN_EITHER)
        view.sign = tracer_term(tracer, formula_is_number(pool, left) ? right : left).range.low < 0
                        ? SIGN_SIGNED
                        : SIGN_UNSIGNED;
    left = value_as(tracer, left, view);
    right = value_as(tracer, right, view);
    // Compilers write an unsigned x - 1 as x + 4294967295.
    if ((instruction->op == OP_ADD || instruction->op == OP_MULTIPLY) && !instruction->cannot_overflow &&
        formula_is_number(pool, right))
        right = value_as(tracer, right, (IntType){type.bits, SIGN_SIGNED});
    const Formula exact = formula_apply(pool, instruction->op, left, right);
    return instruction->cannot_overflow ? formula_convert(pool, OP_FIT, type, exact)
                                        : value_as(tracer, exact, type);
}
