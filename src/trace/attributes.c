// What cudaFuncSetAttribute does. It may have been called from any function of the file, in any order.
#include "trace/tracer.h"

#include "launch/facts.h"

// Values of cudaFuncAttribute.
enum {
    MAX_DYNAMIC_SHARED_MEMORY_SIZE = 8,
    REQUIRED_CLUSTER_WIDTH = 11,
    NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14
};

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
// force.
static Formula opt_in_of(Tracer *tracer, Formula kernel) {
    Pool *pool = &tracer->pool;
    const Formula none = formula_number(pool, OPT_IN_NONE);
    Formula largest = none;
    Formula first = none;
    bool differ = false;
    if (tracer->may_miss_attributes && map_get(&tracer->program->by_name, HOOK_PREFIX "attribute"))
        return formula_number(pool, OPT_IN_ENOUGH);
    for (size_t i = 0; i < tracer->attributes.count; i++) {
        const Attribute *attribute = &tracer->attributes.items[i];
        if (!may_set(tracer, attribute, kernel, MAX_DYNAMIC_SHARED_MEMORY_SIZE))
            continue;
        if (!is_definite(tracer, attribute, kernel))
            return formula_number(pool, OPT_IN_ENOUGH);
        const Condition on_gpu =
            condition_forget(&tracer->conditions, attribute->guard, HAS_INPUT | HAS_LOST);
        largest = formula_apply(pool, OP_MAX, largest,
                                condition_choose(&tracer->conditions, on_gpu, attribute->value, none));
        differ |= first != none && first != attribute->value;
        first = attribute->value;
    }
    return differ ? formula_apply(pool, OP_MIN, largest, most_opt_in(pool)) : largest;
}

KernelSettings attributes_of(Tracer *tracer, Formula kernel) {
    KernelSettings settings = {.opt_in = opt_in_of(tracer, kernel)};
    size_t axes_set = 0;
    for (size_t i = 0; i < tracer->attributes.count; i++) {
        const Attribute *attribute = &tracer->attributes.items[i];
        settings.non_portable_cluster |=
            may_set(tracer, attribute, kernel, NON_PORTABLE_CLUSTER_SIZE_ALLOWED) &&
            attribute->value != FORMULA_ZERO;
        for (size_t j = 0; j < AXES; j++) {
            Formula *axis = &settings.cluster[j];
            if (!may_set(tracer, attribute, kernel, REQUIRED_CLUSTER_WIDTH + (int64_t)j) ||
                attribute->value == FORMULA_ZERO)
                continue;
            axes_set += !*axis;
            *axis = is_definite(tracer, attribute, kernel) && (!*axis || *axis == attribute->value)
                        ? attribute->value
                        : value_lost(tracer, TYPE_ANY, FORMULA_ZERO);
        }
    }
    for (size_t j = 0; axes_set && j < AXES; j++)
        settings.cluster[j] =
            settings.cluster[j] ? settings.cluster[j] : value_lost(tracer, TYPE_ANY, FORMULA_ZERO);
    return settings;
}

// Whether a refusal leads to some launch that would not have been made otherwise.
static bool has_fallback(Tracer *tracer, const Attribute *attribute) {
    Conditions *all = &tracer->conditions;
    const Condition refused = condition_of(all, attribute->status);
    const Condition accepted = condition_but_not(all, ALWAYS, refused);
    uint32_t *known = tracer_known(tracer, KNOWN_STATUS, attribute->status, 1, 0);
    for (size_t i = 0; !*known && i < tracer->sightings.count; i++) {
        const Condition when = tracer->sightings.items[i].when;
        if (condition_meets(all, when, attribute->guard) &&
            !condition_implies(all, condition_given(all, when, refused),
                               condition_given(all, when, accepted)))
            *known = 2;
    }
    *known += !*known;
    return *known == 2;
}

// A program that gives up when it is refused has failed, so a launch that needs the opt-in is judged as if it
// had it.
bool attributes_answer(Tracer *tracer, Formula status, Formula kernel, Figure figure, Formula *answer) {
    Pool *pool = &tracer->pool;
    Conditions *all = &tracer->conditions;
    const uint32_t position = tracer_recall(tracer, KNOWN_STATUS, status);
    if (!position)
        return false;
    const Attribute *attribute = &tracer->attributes.items[position - 1];
    const Condition refused = condition_and(all, attribute->guard, condition_of(all, status));
    const bool goes_on = figure != FIGURE_WHEN && condition_meets(all, tracer->path, refused);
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
