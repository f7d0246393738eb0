// A function may check hundreds of things before a launch. Only those that share a leaf with it, directly or
// through one another, or that ask about the GPU, go with it.
#include "trace/assumptions.h"

#include "trace/doubt_log.h"
#include "trace/library_checks.h"

typedef struct {
    Condition guard;
    Formula holds;
    Formula refused; // the size for which a library ends the program here, or 0
    size_t spans;    // of a group: how many of those before it are its members
} Assumption;

typedef LIST(Assumption) Assumptions;

struct AssumptionLog {
    Assumptions made;
    AssumptionMark root; // where the current root's begin
    NumberMap guards;    // by what holds and the root: where it was last assumed
    LIST(FormulaList) leaf_lists;
    NumberMap leaf_positions; // from 1, by formula
};

struct AssumptionLog *assumptions_new(Arena *arena) {
    return COPY(arena, (&(struct AssumptionLog){.guards.arena = arena, .leaf_positions.arena = arena}));
}

AssumptionMark assumptions_mark(const Tracer *tracer) {
    return (AssumptionMark){tracer->assumptions->made.count, doubts_so_far(tracer)};
}

AssumptionSpan assumptions_so_far(const Tracer *tracer) {
    const Frame *entry = library_entry(tracer);
    const AssumptionMark now = assumptions_mark(tracer);
    return (AssumptionSpan){tracer->assumptions->root, now, entry ? entry->entered : now};
}

void assumptions_begin_root(Tracer *tracer) {
    tracer->assumptions->root = assumptions_mark(tracer);
}

// That a call's lost status is 0 says nothing of any input, and there are many such checks.
void assumption_add(Tracer *tracer, Condition guard, Formula holds) {
    const Term test = tracer_term(tracer, holds);
    const bool is_of_status = test.op == OP_EQUAL && test.operands[1] == FORMULA_ZERO &&
                              tracer_term(tracer, test.operands[0]).op == OP_LOST &&
                              !(test.traits & HAS_GPU_INPUT);
    doubts_note_check(tracer, guard, holds);
    if (holds == FORMULA_ONE || is_of_status)
        return;
    Condition *made = number_map_slot(&tracer->assumptions->guards, holds, tracer->root, 0);
    if (!condition_implies(&tracer->conditions, guard, *made)) {
        PUSH(tracer->arena, &tracer->assumptions->made, (Assumption){guard, .holds = holds});
        *made = guard;
    }
}

void assumption_add_refusal(Tracer *tracer, Condition guard, Formula size) {
    PUSH(tracer->arena, &tracer->assumptions->made, (Assumption){guard, .refused = size});
}

bool assumption_holds(Tracer *tracer, Formula test) {
    Conditions *all = &tracer->conditions;
    return condition_implies(all, tracer->path, condition_of(all, test)) ||
           condition_implies(all, tracer->path,
                             number_map_get(&tracer->assumptions->guards, test, tracer->root, 0));
}

void assumptions_group(Tracer *tracer, AssumptionMark since, Condition guard) {
    Assumptions *made = &tracer->assumptions->made;
    if (made->count > since.assumptions + 1)
        PUSH(tracer->arena, made, (Assumption){guard, FORMULA_ONE, .spans = made->count - since.assumptions});
}

static FormulaList leaves_of(Tracer *tracer, Formula formula) {
    struct AssumptionLog *log = tracer->assumptions;
    uint32_t *position = number_map_slot(&log->leaf_positions, formula, 0, 0);
    if (!*position) {
        Arena *scratch = arena_new();
        const FormulaList leaves = formula_leaves(scratch, &tracer->pool.terms, formula);
        PUSH(tracer->arena, &log->leaf_lists,
             (FormulaList){arena_copy(tracer->arena, leaves.items, leaves.count * sizeof(Formula)),
                           leaves.count, 0});
        *position = (uint32_t)log->leaf_lists.count;
        arena_free(scratch);
    }
    return log->leaf_lists.items[*position - 1];
}

typedef struct {
    Tracer *tracer;
    NumberMap leaves;
} Slice;

static void include(Slice *slice, Formula formula) {
    const FormulaList leaves = leaves_of(slice->tracer, formula);
    for (size_t i = 0; i < leaves.count; i++)
        *number_map_slot(&slice->leaves, leaves.items[i], 0, 0) = true;
}

// A path that only ends is known by its guard.
static bool bears_on(Slice *slice, const Assumption *assumption) {
    Tracer *tracer = slice->tracer;
    Conditions *all = &tracer->conditions;
    const Formula test = assumption->holds
                             ? assumption->holds
                             : condition_formula(all, condition_given(all, assumption->guard, tracer->path));
    const FormulaList leaves = leaves_of(tracer, test);
    bool bears = formula_has(&tracer->pool, test, HAS_FACT | HAS_GPU_INPUT) || test == FORMULA_ONE;
    for (size_t i = 0; !bears && i < leaves.count; i++)
        bears = number_map_get(&slice->leaves, leaves.items[i], 0, 0);
    return bears;
}

// A refusal may come in an earlier call than the launch, as when a policy is made and then used.
static bool is_check_of_launch(Tracer *tracer, const Assumption *assumption, bool is_launchers,
                               const Formula *figures) {
    return assumption->refused
               ? library_refuses_launch(tracer, assumption->refused, figures)
               : is_launchers && library_check_is_of_limit(tracer, assumption->holds, figures);
}

Formula assumptions_for(Tracer *tracer, AssumptionSpan span, const Formula *figures, size_t count) {
    Conditions *all = &tracer->conditions;
    Slice slice = {tracer, {.arena = arena_new()}};
    const struct AssumptionLog *log = tracer->assumptions;
    Formula assumed = FORMULA_ONE;
    for (size_t i = 0; i < count; i++)
        include(&slice, figures[i]);
    include(&slice, condition_formula(all, tracer->path));
    Assumptions open = {0};
    for (size_t i = span.end.assumptions; i-- > span.first.assumptions;) {
        const Assumption *assumption = &log->made.items[i];
        if (!condition_meets(all, tracer->path, assumption->guard))
            i -= assumption->spans;
        else if (!assumption->spans &&
                 !is_check_of_launch(tracer, assumption, i >= span.in_library.assumptions, figures))
            PUSH(slice.leaves.arena, &open, *assumption);
    }
    for (size_t round = 0, left = 0; left != open.count && round < MAX_ASSUMPTION_CHAIN; round++) {
        left = open.count;
        open.count = 0;
        for (Assumption *assumption = open.items; assumption < open.items + left; assumption++) {
            if (!bears_on(&slice, assumption)) {
                open.items[open.count++] = *assumption;
                continue;
            }
            const Formula holds = condition_choose(all, condition_given(all, assumption->guard, tracer->path),
                                                   assumption->holds, FORMULA_ONE);
            assumed = formula_and(&tracer->pool, holds, assumed);
            include(&slice, assumption->holds);
        }
    }
    arena_free(slice.leaves.arena);
    return assumed;
}
