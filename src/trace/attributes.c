#include "trace/attributes.h"

#include "formula/facts.h"
#include "trace/launch_call.h"

// Values of cudaFuncAttribute.
enum {
    MAX_DYNAMIC_SHARED_MEMORY_SIZE = 8,
    REQUIRED_CLUSTER_WIDTH = 11,
    NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14
};

typedef struct {
    Formula kernel;
    Formula attribute;
    Formula value;
    Formula status;
    Condition guard;
    enum { FALLBACK_UNKNOWN, FALLBACK_NONE, FALLBACK_FOUND } fallback;
} Attribute;

struct Attributes {
    LIST(Attribute) list;
    NumberMap positions; // from 1, by status
    bool may_miss_some;
};

struct Attributes *attributes_new(Arena *arena) {
    return COPY(arena, &(struct Attributes){.positions.arena = arena});
}

static Formula set_on(Tracer *tracer, Formula kernel, const void *context) {
    Attribute attribute = *(const Attribute *)context;
    attribute.kernel = kernel;
    attribute.status = value_lost(tracer, (IntType){8, SIGN_UNSIGNED},
                                  BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO);
    attribute.guard = tracer->path;
    PUSH(tracer->arena, &tracer->attributes->list, attribute);
    *number_map_slot(&tracer->attributes->positions, attribute.status, 0, 0) =
        (uint32_t)++tracer->progress.attributes;
    return attribute.status;
}

Formula attribute_set(Tracer *tracer, Formula kernel, Formula attribute, Formula value) {
    return value_each(tracer, kernel, set_on, &(Attribute){.attribute = attribute, value});
}

void attributes_miss_some(Tracer *tracer) {
    tracer->attributes->may_miss_some = true;
}

static bool may_set(const Tracer *tracer, const Attribute *attribute, Formula kernel, int64_t which) {
    return (attribute->kernel == kernel || !symbol_in(tracer, attribute->kernel)) &&
           range_within(range_of(which), tracer_term(tracer, attribute->attribute).range);
}

// The amount may have been another kernel's, or have come from inputs of another call.
static bool is_definite(const Tracer *tracer, const Attribute *attribute, Formula kernel) {
    return attribute->kernel == kernel && formula_is_number(&tracer->pool, attribute->attribute) &&
           !formula_has(&tracer->pool, attribute->value, HAS_INPUT | HAS_LOST | HAS_HANDLE);
}

static Formula most_opt_in(Pool *pool) {
    return formula_apply(pool, OP_SUBTRACT, formula_fact(pool, FACT_SMEM_OPT_IN),
                         formula_fact(pool, FACT_KERNEL_SMEM));
}

// Of several amounts the largest counts, as far as the GPU allows: one that is refused leaves another in
// force. False if some amount is not definite.
static bool largest_opt_in(Tracer *tracer, Formula kernel, const Attribute *left_out, Formula *largest) {
    Pool *pool = &tracer->pool;
    const Formula none = formula_number(pool, OPT_IN_NONE);
    Formula previous = none;
    bool differ = false;
    *largest = none;
    if (tracer->attributes->may_miss_some && map_get(&tracer->program->by_name, HOOK_PREFIX "attribute"))
        return false;
    for (size_t i = 0; i < tracer->attributes->list.count; i++) {
        const Attribute *attribute = &tracer->attributes->list.items[i];
        if (attribute == left_out || !may_set(tracer, attribute, kernel, MAX_DYNAMIC_SHARED_MEMORY_SIZE))
            continue;
        if (!is_definite(tracer, attribute, kernel))
            return false;
        const Condition on_gpu =
            condition_forget(&tracer->conditions, attribute->guard, HAS_INPUT | HAS_LOST);
        *largest = formula_apply(pool, OP_MAX, *largest,
                                 condition_choose(&tracer->conditions, on_gpu, attribute->value, none));
        differ |= previous != none && previous != attribute->value;
        previous = attribute->value;
    }
    *largest = differ ? formula_apply(pool, OP_MIN, *largest, most_opt_in(pool)) : *largest;
    return true;
}

static Condition refusal_of(Tracer *tracer, const Attribute *attribute) {
    return condition_and(&tracer->conditions, attribute->guard,
                         condition_of(&tracer->conditions, attribute->status));
}

// Whether the launch on the current path, or its size, is the program's answer to a refusal.
static bool answers_refusal(Tracer *tracer, const Attribute *attribute, Formula smem) {
    const FormulaList leaves = formula_leaves(tracer->arena, &tracer->pool.terms, smem);
    for (size_t i = 0; i < leaves.count; i++)
        if (leaves.items[i] == attribute->status)
            return true;
    return condition_implies(&tracer->conditions, tracer->path, refusal_of(tracer, attribute));
}

static Formula opt_in_without(Tracer *tracer, Formula kernel, const Attribute *refused) {
    Pool *pool = &tracer->pool;
    Formula others;
    if (largest_opt_in(tracer, kernel, refused, &others))
        return others;
    const Formula plain = formula_apply(pool, OP_SUBTRACT, formula_fact(pool, FACT_SMEM_BLOCK),
                                        formula_fact(pool, FACT_KERNEL_SMEM));
    return formula_apply(
        pool, OP_MIN,
        formula_apply(pool, OP_MAX,
                      value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO),
                      plain),
        most_opt_in(pool));
}

// An amount that is not definite counts as enough, but not for what the program does once that is refused.
static Formula opt_in_of(Tracer *tracer, Formula kernel, Formula smem) {
    Formula opt_in;
    if (largest_opt_in(tracer, kernel, NULL, &opt_in))
        return opt_in;
    opt_in = formula_number(&tracer->pool, OPT_IN_ENOUGH);
    for (size_t i = 0; i < tracer->attributes->list.count; i++) {
        const Attribute *attribute = &tracer->attributes->list.items[i];
        if (attribute->kernel == kernel &&
            may_set(tracer, attribute, kernel, MAX_DYNAMIC_SHARED_MEMORY_SIZE) &&
            answers_refusal(tracer, attribute, smem))
            opt_in = condition_choose(
                &tracer->conditions,
                condition_given(&tracer->conditions, refusal_of(tracer, attribute), tracer->path),
                opt_in_without(tracer, kernel, attribute), opt_in);
    }
    return opt_in;
}

KernelSettings attributes_of(Tracer *tracer, Formula kernel, Formula smem) {
    KernelSettings settings = {.opt_in = opt_in_of(tracer, kernel, smem)};
    size_t axes_set = 0;
    for (size_t i = 0; i < tracer->attributes->list.count; i++) {
        const Attribute *attribute = &tracer->attributes->list.items[i];
        settings.non_portable_cluster |=
            may_set(tracer, attribute, kernel, NON_PORTABLE_CLUSTER_SIZE_ALLOWED) &&
            attribute->value != FORMULA_ZERO;
        for (size_t j = 0; j < AXES; j++) {
            Formula *axis = &settings.cluster[j];
            if (!may_set(tracer, attribute, kernel, REQUIRED_CLUSTER_WIDTH + (int64_t)j) ||
                attribute->value == FORMULA_ZERO)
                continue;
            axes_set += !*axis;
            *axis =
                is_definite(tracer, attribute, kernel) && (!*axis || *axis == attribute->value)
                    ? attribute->value
                    : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO);
        }
    }
    for (size_t j = 0; axes_set && j < AXES; j++)
        settings.cluster[j] =
            settings.cluster[j]
                ? settings.cluster[j]
                : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO);
    return settings;
}

// Whether a refusal leads to some launch that would not have been made otherwise.
static bool has_fallback(Tracer *tracer, Attribute *attribute) {
    Conditions *all = &tracer->conditions;
    const Condition refused = condition_of(all, attribute->status);
    const Condition accepted = condition_but_not(all, ALWAYS, refused);
    for (size_t i = 0; !attribute->fallback && launch_call_at(tracer, i); i++) {
        const Condition when = launch_call_at(tracer, i)->when;
        if (condition_meets(all, when, attribute->guard) &&
            !condition_implies(all, condition_given(all, when, refused),
                               condition_given(all, when, accepted)))
            attribute->fallback = FALLBACK_FOUND;
    }
    attribute->fallback = attribute->fallback ? attribute->fallback : FALLBACK_NONE;
    return attribute->fallback == FALLBACK_FOUND;
}

// A program that gives up when it is refused has failed, so a launch that needs the opt-in is judged as if it
// had it.
bool attributes_answer(Tracer *tracer, Formula status, Formula kernel, Figure figure, Formula *answer) {
    Pool *pool = &tracer->pool;
    const uint32_t position = number_map_get(&tracer->attributes->positions, status, 0, 0);
    if (!position)
        return false;
    Attribute *attribute = &tracer->attributes->list.items[position - 1];
    const bool goes_on = figure != FIGURE_WHEN &&
                         condition_meets(&tracer->conditions, tracer->path, refusal_of(tracer, attribute));
    const bool falls_back = has_fallback(tracer, attribute);
    *answer = FORMULA_ZERO;
    if (!goes_on && !falls_back)
        return true;
    // A check of the status itself is a way of giving up.
    if ((figure == FIGURE_ASSUMED && !falls_back) || attribute->kernel != kernel ||
        attribute->attribute != formula_number(pool, MAX_DYNAMIC_SHARED_MEMORY_SIZE))
        return false;
    *answer = formula_or(pool, formula_apply(pool, OP_LESS, most_opt_in(pool), attribute->value),
                         formula_apply(pool, OP_LESS, attribute->value, FORMULA_ZERO));
    return true;
}
