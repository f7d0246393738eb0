#include "trace/helper.h"

#include "trace/accessor.h"
#include "trace/limits.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "trace/value.h"

typedef struct {
    int64_t steps;
    size_t widened_turns;
} Effort;

struct Helpers {
    int64_t *wasted_steps; // by the symbols' numbers
    Effort wasted;         // by all of them
    int64_t root_floor;    // while a helper runs: where the root would give up. Else negative.
};

struct Helpers *helpers_new(Arena *arena, size_t symbol_count) {
    return COPY(arena, (&(struct Helpers){NEW(arena, int64_t, symbol_count), .root_floor = -1}));
}

// A long formula that a call has made of lost values, as a hash table's search does, tells no more than its
// range.
static Formula summarise(Tracer *tracer, const Symbol *callee, Formula result, IntType type,
                         Formula first_new) {
    const Term term = tracer_term(tracer, result);
    const bool is_truth = range_within(term.range, (Range){0, 1});
    if (!(term.traits & HAS_LOST) || term.traits & HAS_HANDLE ||
        figure_min(term.size, (int64_t)(tracer->pool.terms.count - first_new)) <
            (is_truth ? MAX_LOST_TEST : MAX_LOST_SIZE) ||
        (term.traits & HAS_FACT && !is_truth))
        return result;
    return value_kept_within(tracer,
                             value_lost(tracer, is_truth ? TYPE_BOOL : type,
                                        BECAUSE(LOSS_CALL, symbol_name(tracer, callee)), result),
                             term.range);
}

// The helpers that call one another share their steps. When those run out, the innermost one that took half
// of them is to blame. Its callers get those back, and go on without it, while the root has plenty.
static bool follow_in_few_steps(Tracer *tracer, Function *function, const Call *call, Formula *result) {
    int64_t *root_floor = &tracer->helpers->root_floor;
    const int64_t steps = tracer->steps_left;
    const bool is_outermost = *root_floor < 0;
    if (is_outermost) {
        *root_floor = tracer->steps_floor;
        tracer->steps_floor = figure_max(*root_floor, steps - MAX_HELPER_STEPS);
    }
    *result = call_follow(tracer, function, call);
    const bool is_done = !tracer_is_spent(tracer);
    const int64_t taken = steps - tracer->steps_left;
    if (is_outermost) {
        tracer->steps_floor = *root_floor;
        *root_floor = -1;
    } else if (!is_done && taken > MAX_HELPER_STEPS / 2 &&
               tracer->steps_floor - taken > *root_floor + MAX_ROOT_STEPS / 2) {
        tracer->steps_floor -= taken;
    }
    return is_done;
}

// What has been done that no function has been charged with.
static Effort effort_so_far(const Tracer *tracer) {
    const Effort wasted = tracer->helpers->wasted;
    return (Effort){-tracer->steps_left - wasted.steps,
                    tracer->progress.widened_turns - wasted.widened_turns};
}

// Its callers are not charged with the same again, or one loop deep down would put them all out of sight.
static void charge(Tracer *tracer, const Symbol *callee, Effort own) {
    tracer->helpers->wasted_steps[callee->number] += own.steps;
    tracer->helpers->wasted.steps += own.steps;
    tracer->helpers->wasted.widened_turns += own.widened_turns;
}

bool helper_follow(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result) {
    const Effort before = effort_so_far(tracer);
    const Condition path = tracer->path;
    const Formula first_new = (Formula)tracer->pool.terms.count;

    const bool is_done = follow_in_few_steps(tracer, callee->function, call, result);
    const Effort after = effort_so_far(tracer);
    const Effort own = {after.steps - before.steps, after.widened_turns - before.widened_turns};
    if (!is_done) {
        if (own.steps > MAX_HELPER_STEPS / 2 || !tracer_is_spent(tracer))
            charge(tracer, callee, own);
        tracer->path = path;
        return false;
    }
    if (accessor_gives_input(tracer, callee, call, *result, first_new)) {
        *result = input_of_call(tracer, call->type.integer, callee, call->arguments);
        return true;
    }
    *result = summarise(tracer, callee, *result, call->type.integer, first_new);
    const bool is_lost = tracer_term(tracer, *result).op == OP_LOST;
    const bool only_loops = *result == FORMULA_ZERO && !call->destination && own.widened_turns;
    const bool is_outermost = tracer->helpers->root_floor < 0;
    const int64_t root_floor = is_outermost ? tracer->steps_floor : tracer->helpers->root_floor;
    const bool is_scarce = tracer->steps_left - root_floor < SCARCE_STEPS;
    if (own.steps > MIN_WASTE && (is_lost || only_loops || (is_scarce && !is_outermost)))
        charge(tracer, callee, own);
    else if (own.steps > MIN_WASTE && is_scarce)
        charge(tracer, callee, (Effort){own.steps / LAUNCHERS_DISCOUNT, own.widened_turns});
    return true;
}

// By value or by reference.
static bool passes_kernel(const Tracer *tracer, const Call *call) {
    for (size_t i = 0; tracer->holds_kernel && i < call->arguments.count; i++) {
        const Address *address = handle_in(tracer, call->arguments.items[i]).address;
        const Write *held = address ? address->object->newest : NULL;
        const Symbol *symbol = symbol_in(tracer, held ? held->value : call->arguments.items[i]);
        if (symbol && tracer->usages[symbol->number].kernel)
            return true;
    }
    return false;
}

// To pass over a function that is given a kernel would lose that kernel.
bool helper_is_worth_following(const Tracer *tracer, const Symbol *callee, const Call *call) {
    return tracer->helpers->wasted_steps[callee->number] < MAX_WASTE || passes_kernel(tracer, call);
}
