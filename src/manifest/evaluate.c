// Walks an expression's tree, and gives it up to three axes of scalars. With T captured as float, the
// expression `min(cols, 32 * 8) * sizeof(T)` becomes the formula min(cols, 256) * 4.
//
// A one_of takes one alternative in each round. The scope records each one_of that a round meets, and
// scope_next_combination turns them like an odometer until every combination has had its round.
#include "manifest/evaluate.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formula/facts.h"
#include "util/spelling.h"
#include "util/text.h"

enum { MAX_DEPTH = 4096 };

static Value single(Scalar scalar) {
    return (Value){{scalar}, .rank = 1};
}

// An axis that is left out is 1, but a lone `runtime` stands for every axis.
static Scalar axis_of(const Value *value, size_t axis) {
    const bool is_all_unknown = value->rank == 1 && scalar_is_unknown(value->axis[0]);
    return axis < value->rank ? value->axis[axis] : is_all_unknown ? SCALAR_UNKNOWN : scalar_number(1);
}

static const Capture *find_capture(const Scope *scope, const char *name) {
    for (size_t i = 0; i < scope->captures->count; i++)
        if (string_equals(scope->captures->items[i].name, name))
            return &scope->captures->items[i];
    return NULL;
}

static Constant *find_constant(const Scope *scope, const Expr *expr) {
    Constant *own = expr->constants ? map_get(expr->constants, expr->name) : NULL;
    return own ? own : map_get(&scope->environment->constants, expr->name);
}

static bool fail_on_name(Scope *scope, const Expr *expr) {
    scope->met_unknown_name = true;
    Nearest nearest = {.word = expr->name};
    if (string_starts_with(expr->name, "device.") || string_starts_with(expr->name, "kernel.")) {
        for (int64_t i = 0; i < FACT_COUNT; i++)
            if (fact_name(i))
                nearest_offer(&nearest, fact_name(i));
        return FAIL_AT(scope->error, expr->place, "unknown fact '%.80s': did you mean '%s'?", expr->name,
                       nearest.best);
    }
    nearest_offer(&nearest, "runtime");
    nearest_offer(&nearest, "launch_bounds");
    for (size_t i = 0; i < scope->captures->count; i++)
        nearest_offer(&nearest, scope->captures->items[i].name);
    if (nearest.distance < strlen(expr->name) / 2 + 1 && nearest.distance <= 2)
        return FAIL_AT(scope->error, expr->place, "unknown name '%.80s': did you mean '%s'?", expr->name,
                       nearest.best);
    return FAIL_AT(
        scope->error, expr->place,
        "unknown name '%.80s': expected a number, a name under 'constants' or 'inputs', or one that the "
        "entry's name captures with $",
        expr->name);
}

static bool enter(Scope *scope, const Expr *expr) {
    scope->environment->steps++;
    return ++scope->depth <= MAX_DEPTH ||
           FAIL_AT(scope->error, expr->place, "constants are nested more deeply than the limit of %d levels",
                   MAX_DEPTH);
}

static bool evaluate(Scope *scope, const Expr *expr, Value *value);

// Within a round a constant has one value, and so takes one alternative wherever it is used.
static bool visit_constant(Scope *scope, const Expr *use, Constant *constant, Value *value) {
    if (constant->in_progress)
        return FAIL_AT(scope->error, use->place, "the constant '%.80s' is defined by itself", use->name);
    if (constant->round != scope->environment->round) {
        constant->in_progress = true;
        const bool ok =
            value ? evaluate(scope, constant->expr, &constant->value) : evaluate_names(scope, constant->expr);
        constant->in_progress = false;
        if (!ok)
            return false;
        constant->round = scope->environment->round;
    }
    if (value)
        *value = constant->value;
    return true;
}

static bool evaluate_capture(Scope *scope, const Expr *expr, const char *text, Scalar *scalar) {
    char *end;
    errno = 0;
    *scalar = scalar_number(strtoll(text, &end, 10));
    return (!errno && !*end && end != text) ||
           FAIL_AT(scope->error, expr->place, "%s is '%.100s', which is not a 64-bit number", expr->name,
                   text);
}

// A capture hides a constant, and a constant hides all else.
static bool evaluate_name(Scope *scope, const Expr *expr, Value *value) {
    const Capture *capture = find_capture(scope, expr->name);
    Constant *constant = capture ? NULL : find_constant(scope, expr);
    Pool *pool = scope->pool;
    *value = single(SCALAR_UNKNOWN);
    if (constant)
        return visit_constant(scope, expr, constant, value);
    if (capture)
        return !capture->text || evaluate_capture(scope, expr, capture->text, value->axis);
    if (string_equals(expr->name, "launch_bounds")) {
        scope->lacks_launch_bounds |= scope->launch_bounds <= 0;
        value->axis[0] = scope->launch_bounds > 0 ? scalar_number(scope->launch_bounds) : SCALAR_UNKNOWN;
        return true;
    }
    const uint32_t fact = fact_find(expr->name);
    if (!fact && !map_get(&scope->environment->input_names, expr->name))
        return string_equals(expr->name, "runtime") || fail_on_name(scope, expr);
    scope->uses_formulas = true;
    if (pool)
        value->axis[0] = scalar_of_formula(pool, fact ? formula_fact(pool, fact)
                                                      : formula_input(pool, TYPE_INT64, expr->name, 0, 0));
    return true;
}

static bool evaluate_sizeof(Scope *scope, const Expr *expr, Value *value) {
    const Capture *capture = find_capture(scope, expr->name);
    const char *type = capture ? capture->text : expr->name;
    *value = single(type ? scalar_number(expression_type_size(type)) : SCALAR_UNKNOWN);
    return value->axis[0].range.low != UNKNOWN ||
           FAIL_AT(scope->error, expr->place,
                   "the size of '%.100s' is unknown: sizeof takes a built-in, vector or half type", type);
}

static bool evaluate_single(Scope *scope, const Expr *expr, Value *value) {
    return evaluate(scope, expr, value) &&
           (value->rank == 1 || FAIL_AT(scope->error, expr->place,
                                        "expected one number, not dimensions: write alternatives as {one_of: "
                                        "[...]}, and thousands with no separator"));
}

static bool evaluate_scalar(Scope *scope, const Expr *expr, Scalar *scalar) {
    Value value = {0};
    const bool ok = evaluate_single(scope, expr, &value);
    *scalar = value.axis[0];
    return ok;
}

static bool evaluate_list(Scope *scope, const Expr *expr, Value *value) {
    if (expr->operands.count == 1)
        return evaluate(scope, expr->operands.items[0], value);
    if (expr->operands.count > AXES)
        return FAIL_AT(
            scope->error, expr->operands.items[AXES]->place,
            "a fourth dimension: a list is x, y and z, and alternatives are written {one_of: [...]}");
    *value = (Value){.rank = expr->operands.count, .is_range = expr->kind == EXPR_RANGE};
    for (size_t i = 0; i < expr->operands.count; i++)
        if (!evaluate_scalar(scope, expr->operands.items[i], &value->axis[i]))
            return false;
    return true;
}

static bool evaluate_one_of(Scope *scope, const Expr *expr, Value *value) {
    const size_t position = scope->choices_met++;
    if (position == MAX_CHOICES)
        return FAIL_AT(scope->error, expr->place, "a launch has more than the limit of %d one_of",
                       MAX_CHOICES);
    if (position == scope->choice_count) {
        scope->choices[position].taken = 0;
        scope->choices[position].count = expr->operands.count;
        scope->choice_count++;
    }
    return evaluate(scope, expr->operands.items[scope->choices[position].taken], value);
}

// A condition that is a number leaves the other arm alone, which may then divide by zero.
static bool evaluate_if(Scope *scope, const Expr *expr, Value *value) {
    const Expr *const *operands = expr->operands.items;
    Scalar condition;
    Value arms[2];
    *value = single(SCALAR_UNKNOWN);
    if (!evaluate_scalar(scope, operands[0], &condition))
        return false;
    if (!condition.formula)
        return scalar_is_unknown(condition) || evaluate(scope, operands[condition.range.low ? 1 : 2], value);
    if (!evaluate(scope, operands[1], &arms[0]) || !evaluate(scope, operands[2], &arms[1]))
        return false;
    value->rank = arms[0].rank > arms[1].rank ? arms[0].rank : arms[1].rank;
    for (size_t i = 0; i < value->rank; i++)
        value->axis[i] =
            scalar_if(scope->pool, condition.formula, axis_of(&arms[0], i), axis_of(&arms[1], i));
    return true;
}

static bool is_int64(Scalar scalar) {
    return !scalar.formula && range_is_point(scalar.range) && scalar.range.low == (int64_t)scalar.range.low;
}

// What follows a hyphen belongs to the high end: 1-MAX+1 would be 1..MAX+1, and 1-1<<16 would be 1..1<<16.
static void note_hyphen(const Expr *expr, const Value *left, Scalar right, Value *result) {
    if (expr->kind != EXPR_APPLY || !is_int64(left->axis[0]) || !is_int64(right))
        return;
    const bool goes_on = left->hyphenated.is_set && expr->operands.items[0]->kind == EXPR_APPLY &&
                         (expr->op == OP_ADD || expr->op == OP_SUBTRACT || expr->op == OP_SHIFT_LEFT);
    const Scalar high =
        goes_on ? scalar_apply(NULL, expr->op, scalar_number(left->hyphenated.high), right) : right;
    if (!is_int64(high) || !(goes_on || (expr->op == OP_SUBTRACT && !expr->is_negation)))
        return;
    result->hyphenated.is_set = result->axis[0].range.low <= 0;
    result->hyphenated.low = goes_on ? left->hyphenated.low : (int64_t)left->axis[0].range.low;
    result->hyphenated.high = (int64_t)high.range.low;
}

static bool evaluate_arithmetic(Scope *scope, const Expr *expr, Value *value) {
    const bool divides = expr->op == OP_DIVIDE || expr->op == OP_REMAINDER || expr->kind == EXPR_ROUND_UP;
    Value first = {0};
    Scalar right = SCALAR_UNKNOWN;
    if (!evaluate_single(scope, expr->operands.items[0], &first))
        return false;
    Scalar left = first.axis[0];
    for (size_t i = 1; i < expr->operands.count; i++) {
        if (!evaluate_scalar(scope, expr->operands.items[i], &right))
            return false;
        if (divides && range_within(right.range, range_of(0)))
            return FAIL_AT(scope->error, expr->place, "division by zero");
        left = expr->kind == EXPR_ROUND_UP ? scalar_round_up(scope->pool, left, right)
               : expr->is_swapped          ? scalar_apply(scope->pool, expr->op, right, left)
                                           : scalar_apply(scope->pool, expr->op, left, right);
        if (!is_int64(left) && !left.formula && !scalar_is_unknown(left))
            return FAIL_AT(scope->error, expr->place, "overflow: the result does not fit in 64 bits");
    }
    *value = single(left);
    note_hyphen(expr, &first, right, value);
    return true;
}

static bool evaluate_kind(Scope *scope, const Expr *expr, Value *value) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        *value = single(scalar_number(expr->number));
        return true;
    case EXPR_NAME:
        return evaluate_name(scope, expr, value);
    case EXPR_SIZEOF:
        return evaluate_sizeof(scope, expr, value);
    case EXPR_DIMS:
    case EXPR_RANGE:
        return evaluate_list(scope, expr, value);
    case EXPR_ONE_OF:
        return evaluate_one_of(scope, expr, value);
    case EXPR_IF:
        return evaluate_if(scope, expr, value);
    default:
        return evaluate_arithmetic(scope, expr, value);
    }
}

static bool evaluate(Scope *scope, const Expr *expr, Value *value) {
    const bool ok = enter(scope, expr) && evaluate_kind(scope, expr, value);
    scope->depth--;
    return ok;
}

bool evaluate_figures(Scope *scope, const Expr *expr, const char *what, size_t axes, int64_t *figures,
                      Formula *formulas) {
    Value value = {.rank = 1};
    if (!(axes == 1 ? evaluate_scalar(scope, expr, value.axis) : evaluate(scope, expr, &value)))
        return false;
    for (size_t i = 0; i < axes; i++) {
        const Scalar scalar = axis_of(&value, i);
        formulas[i] = scalar.formula;
        figures[i] = range_is_point(scalar.range) ? (int64_t)scalar.range.low : UNKNOWN;
        if (range_is_point(scalar.range) && figures[i] < 0)
            return FAIL_AT(scope->error, expr->place, "'%s' cannot be negative, and is %" PRId64, what,
                           figures[i]);
    }
    return true;
}

bool evaluate_number(Scope *scope, const Expr *expr, const char *what, int64_t *number) {
    return evaluate_figures(scope, expr, what, 1, number, &(Formula){0});
}

bool evaluate_dims(Scope *scope, const Expr *expr, const char *what, Dim3 *dims) {
    return evaluate_figures(scope, expr, what, AXES, dims->axis, (Formula[AXES]){0});
}

bool evaluate_interval(Scope *scope, const Expr *expr, const char *what, Interval *interval) {
    Value value;
    if (!evaluate(scope, expr, &value))
        return false;
    if (value.rank != 1 && !value.is_range)
        return FAIL_AT(scope->error, expr->place,
                       "the input '%.80s' takes a value, a range such as 1..4096, or {one_of: [...]}", what);
    interval->low = scalar_formula(scope->pool, value.axis[0]);
    interval->high = value.is_range ? scalar_formula(scope->pool, value.axis[1]) : interval->low;
    const Wide least = formula_term(scope->pool, interval->low)->range.low;
    const Wide most = formula_term(scope->pool, interval->high)->range.high;
    // 1-1<<16 comes to 0, and is no less a slip than 1-4096.
    if (value.hyphenated.is_set &&
        (least < 0 || (expr->op == OP_SHIFT_LEFT && value.hyphenated.low < value.hyphenated.high)))
        return FAIL_AT(scope->error, expr->place,
                       "the input '%.80s' is a difference, which comes to %" PRId64 ": write %" PRId64
                       "..%" PRId64 " for a range, or %" PRId64 " for that one value",
                       what, (int64_t)least, value.hyphenated.low, value.hyphenated.high, (int64_t)least);
    return least <= most ||
           FAIL_AT(scope->error, expr->place,
                   "the range of '%.80s' is empty: it starts at %" PRId64 " and ends at %" PRId64
                   "; the lower end comes first, as in %" PRId64 "..%" PRId64,
                   what, (int64_t)least, (int64_t)most, (int64_t)most, (int64_t)least);
}

bool evaluate_for_faults(Scope *scope, const Expr *expr) {
    Value ignored;
    scope->choice_count = scope->choices_met = 0;
    return evaluate(scope, expr, &ignored);
}

bool evaluate_names(Scope *scope, const Expr *expr) {
    bool ok = enter(scope, expr);
    Value ignored;
    Constant *constant =
        expr->kind == EXPR_NAME && !find_capture(scope, expr->name) ? find_constant(scope, expr) : NULL;
    if (constant)
        ok = ok && visit_constant(scope, expr, constant, NULL);
    else if (expr->kind == EXPR_NAME || expr->kind == EXPR_SIZEOF)
        ok = ok && evaluate_kind(scope, expr, &ignored);
    for (size_t i = 0; ok && i < expr->operands.count; i++)
        ok = evaluate_names(scope, expr->operands.items[i]);
    scope->depth--;
    return ok;
}
