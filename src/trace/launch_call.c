#include "trace/launch_call.h"

#include "trace/opt_in.h"
#include "trace/trails.h"

enum { HASH_FACTOR = 1000003 };

struct LaunchCalls {
    LIST(LaunchCall) list;
    NumberMap positions; // from 1, by the root and a hash of the arguments
    NumberMap counts;    // by site and kernel
};

struct LaunchCalls *launch_calls_new(Arena *arena) {
    return COPY(arena, (&(struct LaunchCalls){.positions.arena = arena, .counts.arena = arena}));
}

const LaunchCall *launch_call_at(const Tracer *tracer, size_t position) {
    return position < tracer->launch_calls->list.count ? &tracer->launch_calls->list.items[position] : NULL;
}

static bool has_same_opt_in(Tracer *tracer, const LaunchCall *earlier) {
    const Condition path = tracer->path;
    tracer->path = earlier->when;
    const bool is_same = opt_in_is_unchanged(tracer, &earlier->moment, earlier->arguments[ARGUMENT_KERNEL]);
    tracer->path = path;
    return is_same;
}

// Launches that differ only in their conditions are one, while no assumption or new opt-in lies between them.
void launch_call_add(Tracer *tracer, const Formula arguments[ARGUMENT_COUNT], bool is_instance) {
    LaunchCall call = {.when = tracer->path, assumptions_so_far(tracer), is_instance};
    uint64_t hash = 0;
    for (size_t i = 0; i < ARGUMENT_COUNT; i++) {
        call.arguments[i] = value_here(tracer, arguments[i]);
        hash = hash * HASH_FACTOR + call.arguments[i];
    }
    call.moment = attributes_moment(tracer, call.arguments[ARGUMENT_SITE]);
    call.trail = trails_route_to(tracer, call.arguments[ARGUMENT_SITE]);
    uint32_t *slot = number_map_slot(&tracer->launch_calls->positions, hash, tracer->root, 0);
    LaunchCall *earlier = *slot ? &tracer->launch_calls->list.items[*slot - 1] : NULL;
    if (earlier && memcmp(earlier->arguments, call.arguments, sizeof call.arguments) == 0) {
        const Condition either = condition_or(&tracer->conditions, earlier->when, call.when);
        if ((either == earlier->when || earlier->assumed.end.assumptions == call.assumed.end.assumptions) &&
            has_same_opt_in(tracer, earlier)) {
            if (either != earlier->when)
                earlier->assumed = call.assumed;
            earlier->when = either;
            earlier->moment = call.moment;
            earlier->trail = trail_join(tracer->arena, earlier->trail, call.trail);
            return;
        }
    }
    if (tracer->steps_left < 0)
        return;
    // One launch with nothing known stands for all those of a site and a kernel past the limit.
    const uint32_t count = ++*number_map_slot(&tracer->launch_calls->counts, call.arguments[ARGUMENT_SITE],
                                              call.arguments[ARGUMENT_KERNEL], 0);
    if (count > MAX_LAUNCHES_OF_KERNEL)
        return;
    if (count == MAX_LAUNCHES_OF_KERNEL) {
        call = (LaunchCall){
            .arguments = {call.arguments[ARGUMENT_SITE], [ARGUMENT_KERNEL] = call.arguments[ARGUMENT_KERNEL]},
            ALWAYS,
            .moment = call.moment};
        for (size_t i = ARGUMENT_GRID; i < ARGUMENT_CLUSTER; i++)
            call.arguments[i] = value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_TOO_LARGE, NULL), FORMULA_ZERO);
    }
    PUSH(tracer->arena, &tracer->launch_calls->list, call);
    *slot = (uint32_t)++tracer->progress.launch_calls;
}

static bool adds_nothing(const Tracer *tracer, Formula figure) {
    const Term term = tracer_term(tracer, figure);
    return figure == FORMULA_ONE || term.traits & HAS_LOST || term.op == OP_INPUT ||
           (operation_arity(term.op) == 1 && adds_nothing(tracer, term.operands[0]));
}

bool launch_call_is_covered(Tracer *tracer, const LaunchCall *own) {
    bool has_lost = false;
    for (size_t i = ARGUMENT_GRID; i < ARGUMENT_KERNEL; i++)
        has_lost |= formula_has(&tracer->pool, own->arguments[i], HAS_LOST);
    for (size_t i = 0;
         has_lost && own->is_instance && !tracer_is_spent(tracer) && i < tracer->launch_calls->list.count;
         i++) {
        tracer->steps_left -= i % 32 == 0;
        const LaunchCall *other = &tracer->launch_calls->list.items[i];
        bool covers = !other->is_instance && other->arguments[ARGUMENT_SITE] == own->arguments[ARGUMENT_SITE];
        for (size_t j = ARGUMENT_GRID; covers && j < ARGUMENT_COUNT; j++)
            covers = other->arguments[j] == own->arguments[j] || adds_nothing(tracer, own->arguments[j]);
        if (covers)
            return true;
    }
    return false;
}
