// A function may check hundreds of things before a launch. Only those that share a leaf with it, directly or
// through one another, or that ask about the GPU, go with it.
#include "trace/tracer.h"

enum { MAX_ROUNDS = 3 };

typedef struct {
    Tracer *tracer;
    NumberMap leaves;
} Slice;

static void include(Slice *slice, Formula formula) {
    const FormulaList leaves = value_leaves(slice->tracer, formula);
    for (size_t i = 0; i < leaves.count; i++)
        *number_map_slot(&slice->leaves, leaves.items[i], 0, 0) = true;
}

// A path that only ends is told by its guard.
static bool bears_on(Slice *slice, const Check *check) {
    Tracer *tracer = slice->tracer;
    Conditions *all = &tracer->conditions;
    const Formula told = check->holds
                             ? check->holds
                             : condition_formula(all, condition_given(all, check->guard, tracer->path));
    const FormulaList leaves = value_leaves(tracer, told);
    bool bears = formula_has(&tracer->pool, told, HAS_FACT | HAS_GPU_INPUT) || told == FORMULA_ONE;
    for (size_t i = 0; !bears && i < leaves.count; i++)
        bears = number_map_get(&slice->leaves, leaves.items[i], 0, 0);
    return bears;
}

Formula assumptions_for(Tracer *tracer, const Sighting *sighting, bool *is_tested_unseen) {
    Conditions *all = &tracer->conditions;
    Slice slice = {tracer, {.arena = arena_new()}};
    Formula assumed = FORMULA_ONE;
    for (size_t i = TOLD_GRID + 1; i < TOLD_COUNT; i++)
        include(&slice, sighting->told[i]);
    for (size_t i = sighting->first_test; i < sighting->end_test; i++)
        *is_tested_unseen |= bears_on(&slice, &tracer->unseen_tests.items[i]) &&
                             condition_meets(all, tracer->path, tracer->unseen_tests.items[i].guard);
    include(&slice, sighting->told[TOLD_GRID]);
    include(&slice, condition_formula(all, tracer->path));
    Checks open = {0};
    for (size_t i = sighting->end_check; i-- > sighting->first_check;) {
        const Check *check = &tracer->checks.items[i];
        if (!condition_meets(all, tracer->path, check->guard))
            i -= check->spans;
        else if (!check->spans)
            PUSH(slice.leaves.arena, &open, *check);
    }
    for (size_t round = 0, left = 0; left != open.count && round < MAX_ROUNDS; round++) {
        left = open.count;
        open.count = 0;
        for (Check *check = open.items; check < open.items + left; check++) {
            if (!bears_on(&slice, check)) {
                open.items[open.count++] = *check;
                continue;
            }
            const Formula holds = condition_choose(all, condition_given(all, check->guard, tracer->path),
                                                   check->holds, FORMULA_ONE);
            assumed = formula_and(&tracer->pool, holds, assumed);
            include(&slice, check->holds);
        }
    }
    arena_free(slice.leaves.arena);
    return assumed;
}
