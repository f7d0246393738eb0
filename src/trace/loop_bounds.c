#include "trace/loop_bounds.h"

#include "trace/limits.h"
#include "trace/value.h"

static const IntType bounded_type = {32, SIGN_SIGNED};

// Any such number reads the same as an int, whatever its variable's type is.
static bool can_be_bounded(const Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    return !(term.traits & HAS_HANDLE) && range_within(term.range, range_of_type(bounded_type));
}

void loop_bounds_note_start(Tracer *tracer, LoopBounds *bounds, Formula value) {
    if (can_be_bounded(tracer, value) && tracer_term(tracer, value).range.high > 1 &&
        bounds->starts.count < MAX_LOOP_BOUNDS)
        PUSH(tracer->arena, &bounds->starts, value);
}

// Whether its shape shows that it is at most the larger of `bound` and 0. `done` has the answers so far.
static bool is_at_most(const Tracer *tracer, NumberMap *done, Formula value, Formula bound) {
    const Term term = tracer_term(tracer, value);
    const Formula *operands = term.operands;
    const Range second = tracer_term(tracer, operands[1]).range;
    if (value == bound || term.range.high <= wide_max(tracer_term(tracer, bound).range.low, 0))
        return true;
    uint32_t *answer = number_map_slot(done, value, 0, 0);
    if (*answer)
        return *answer - 1;
    const bool only_lowers =
        term.op == OP_FIT ||
        ((term.op == OP_SUBTRACT || term.op == OP_SHIFT_RIGHT || term.op == OP_DIVIDE) && second.low >= 0) ||
        (term.op == OP_ADD && second.high <= 0);
    const size_t arm = term.op == OP_IF;
    bool holds = only_lowers && is_at_most(tracer, done, operands[0], bound);
    if (term.op == OP_MIN)
        holds = is_at_most(tracer, done, operands[1], bound) || is_at_most(tracer, done, operands[0], bound);
    else if (term.op == OP_MAX || term.op == OP_IF)
        holds = is_at_most(tracer, done, operands[arm], bound) &&
                is_at_most(tracer, done, operands[arm + 1], bound);
    *answer = 1 + holds;
    return holds;
}

static bool keeps(const Tracer *tracer, Formula value, Formula bound, bool is_natural) {
    NumberMap done = {.arena = arena_new()};
    const bool holds = can_be_bounded(tracer, value) &&
                       (!is_natural || tracer_term(tracer, value).range.low >= 0) &&
                       is_at_most(tracer, &done, value, bound);
    arena_free(done.arena);
    return holds;
}

// Each start is tried twice: first with 0 as a lower bound, and then without.
static bool keeps_choice(const Tracer *tracer, const LoopBounds *bounds, size_t choice, Formula value) {
    return choice >= 2 * bounds->starts.count ||
           keeps(tracer, value, bounds->starts.items[choice / 2], choice % 2 == 0);
}

bool loop_bound_holds(Tracer *tracer, const LoopBounds *bounds, uint64_t variable, Formula value) {
    return keeps_choice(tracer, bounds, number_map_get(&bounds->chosen, variable, 0, 0), value);
}

Formula loop_bound_widen(Tracer *tracer, LoopBounds *bounds, uint64_t variable, Formula value, Loss loss) {
    Pool *pool = &tracer->pool;
    uint32_t *choice = number_map_slot(&bounds->chosen, variable, 0, 0);
    while (!keeps_choice(tracer, bounds, *choice, value))
        ++*choice;
    if (*choice >= 2 * bounds->starts.count)
        return FORMULA_ZERO;
    const IntType type = *choice % 2 ? bounded_type : (IntType){31, SIGN_UNSIGNED};
    return formula_apply(pool, OP_MIN, value_lost(tracer, type, loss, value),
                         formula_apply(pool, OP_MAX, bounds->starts.items[*choice / 2], FORMULA_ZERO));
}
