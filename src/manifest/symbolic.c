#include "manifest/symbolic.h"

#include "formula/facts.h"
#include "util/spelling.h"
#include "util/text.h"

#define TYPE_INT64 ((IntType){64, SIGN_SIGNED})

static const Value unknown_value = {.unknown = {true}, .rank = 1};

static bool is_opaque(const Value *value, size_t axis) {
    return value->unknown[axis] && !value->formula[axis];
}

static void set_axis(const Pool *pool, Value *value, size_t axis, Formula formula) {
    const Term *term = formula_term(pool, formula);
    value->unknown[axis] = term->op != OP_NUMBER;
    value->formula[axis] = value->unknown[axis] ? formula : FORMULA_ZERO;
    value->axis[axis] = value->unknown[axis] ? 0 : (int64_t)term->range.low;
}

bool symbolic_is_name(const Scope *scope, const char *name) {
    return string_starts_with(name, "device.") || string_starts_with(name, "kernel.") ||
           map_get(&scope->environment->input_names, name);
}

bool symbolic_name(Scope *scope, const Expr *expr, Value *value) {
    const uint32_t fact = fact_find(expr->name);
    if (!fact && !map_get(&scope->environment->input_names, expr->name)) {
        Nearest nearest = {.word = expr->name};
        for (int64_t i = 0; i < FACT_COUNT; i++)
            if (fact_name(i))
                nearest_offer(&nearest, fact_name(i));
        scope->met_unknown_name = true;
        return FAIL_AT(scope->error, expr->place, "unknown fact '%.80s': did you mean '%s'?", expr->name,
                       nearest.best);
    }
    scope->uses_formulas = true;
    *value = unknown_value;
    if (scope->pool)
        value->formula[0] =
            fact ? formula_fact(scope->pool, fact) : formula_input(scope->pool, TYPE_INT64, expr->name, 0, 0);
    return true;
}

Formula symbolic_formula(Pool *pool, const Value *value, size_t axis) {
    if (axis >= value->rank)
        return FORMULA_ONE;
    return is_opaque(value, axis) ? formula_lost(pool, TYPE_INT64, 0, NULL)
           : value->unknown[axis] ? value->formula[axis]
                                  : formula_number(pool, value->axis[axis]);
}

static Formula truth_of(Pool *pool, Formula formula) {
    return formula_not(pool, formula_not(pool, formula));
}

static Formula apply(Pool *pool, ExprKind kind, Formula a, Formula b) {
    static const Operation plain[] = {[EXPR_MIN] = OP_MIN,
                                      [EXPR_MAX] = OP_MAX,
                                      [EXPR_ADD] = OP_ADD,
                                      [EXPR_SUBTRACT] = OP_SUBTRACT,
                                      [EXPR_MULTIPLY] = OP_MULTIPLY,
                                      [EXPR_DIVIDE] = OP_DIVIDE,
                                      [EXPR_REMAINDER] = OP_REMAINDER,
                                      [EXPR_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                      [EXPR_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
                                      [EXPR_EQUAL] = OP_EQUAL,
                                      [EXPR_LESS] = OP_LESS};
    switch (kind) {
    case EXPR_AND:
        return formula_and(pool, a, truth_of(pool, b));
    case EXPR_OR:
        return formula_if(pool, a, FORMULA_ONE, truth_of(pool, b));
    case EXPR_ROUND_UP: {
        const Formula raised =
            formula_apply(pool, OP_ADD, a, formula_apply(pool, OP_SUBTRACT, b, FORMULA_ONE));
        return formula_apply(pool, OP_MULTIPLY, formula_apply(pool, OP_DIVIDE, raised, b), b);
    }
    case EXPR_NOT_EQUAL:
        return formula_not(pool, formula_apply(pool, OP_EQUAL, a, b));
    case EXPR_GREATER:
        return formula_apply(pool, OP_LESS, b, a);
    case EXPR_LESS_OR_EQUAL:
        return formula_not(pool, formula_apply(pool, OP_LESS, b, a));
    case EXPR_GREATER_OR_EQUAL:
        return formula_not(pool, formula_apply(pool, OP_LESS, a, b));
    default:
        return formula_apply(pool, plain[kind], a, b);
    }
}

Value symbolic_apply(Pool *pool, ExprKind kind, const Value *left, const Value *right) {
    Value result = unknown_value;
    if (is_opaque(left, 0) || is_opaque(right, 0))
        return result;
    const Formula first = symbolic_formula(pool, left, 0);
    const Formula formula = apply(pool, kind, first, symbolic_formula(pool, right, 0));
    const Range range = formula_term(pool, formula)->range;
    if (!range_is_point(range) || range_within(range, range_of_type(TYPE_INT64)))
        set_axis(pool, &result, 0, formula);
    return result;
}

Value symbolic_choose(Pool *pool, Formula condition, const Value arms[2]) {
    Value result = {.rank = arms[0].rank > arms[1].rank ? arms[0].rank : arms[1].rank};
    for (size_t i = 0; i < result.rank; i++) {
        result.unknown[i] = true;
        if (is_opaque(&arms[0], i < arms[0].rank ? i : 0) || is_opaque(&arms[1], i < arms[1].rank ? i : 0))
            continue;
        const Formula taken = symbolic_formula(pool, &arms[0], i);
        set_axis(pool, &result, i, formula_if(pool, condition, taken, symbolic_formula(pool, &arms[1], i)));
    }
    return result;
}
