#include "trace/attribute_log.h"

#include "trace/frame.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "util/text.h"

struct Attributes *attributes_new(Arena *arena, const Program *program) {
    return COPY(arena, (&(struct Attributes){
                           .positions.arena = arena,
                           .kernel_positions.arena = arena,
                           .launching_roots.arena = arena,
                           .devices.arena = arena,
                           .flags.arena = arena,
                           .has_hook = map_get(&program->by_name, HOOK_PREFIX "attribute") != NULL}));
}

void attributes_begin_root(Tracer *tracer) {
    struct Attributes *log = tracer->attributes;
    log->widened_turns = tracer->progress.widened_turns;
    log->first_unread = log->list.count;
    log->initializers = 0;
}

// A write to a member, as in `ready = true`, shows only once the root has run.
void attributes_end_root(Tracer *tracer) {
    struct Attributes *log = tracer->attributes;
    const Writes journal = memory_journal(tracer);
    if (!log->list.count || (*LAST(&log->list))->moment.root != tracer->root)
        return;
    for (size_t i = 0; i < journal.count; i++) {
        const Address *address = journal.items[i]->address;
        const char *name = address->object->pointer && journal.items[i]->kind == WROTE_VALUE
                               ? address_name(tracer, address)
                               : NULL;
        if (name)
            map_add(&log->flags, name);
    }
}

void attributes_finish(Tracer *tracer) {
    const Program *program = tracer->program;
    for (size_t i = 0; tracer->attributes->list.count && i < program->symbols.count; i++) {
        const Symbols writers =
            program->symbols.items[i]->function ? (Symbols){0} : tracer->usages[i].writers;
        for (size_t j = 0; j < writers.count; j++)
            if (tracer->usages[writers.items[j]->number].leads_to_launch ||
                tracer->usages[i].users.count == writers.count)
                map_add(&tracer->attributes->flags, symbol_name(tracer, program->symbols.items[i]));
    }
}

Moment attributes_moment(Tracer *tracer, Formula site) {
    struct Attributes *log = tracer->attributes;
    Moment moment = {tracer->root, log->list.count, tracer->progress.widened_turns, .site = site};
    for (const Frame *frame = tracer->frame; log->has_hook && frame; frame = frame->caller) {
        moment.may_repeat |= frame->loop && moment.widened_turns > log->widened_turns;
        PUSH(tracer->arena, &moment.calls, frame->function->symbol);
    }
    if (site) {
        *number_map_slot(&log->launching_roots, tracer->root, site, 0) = true;
        // From here on an error may as well be the launch's.
        log->first_unread = log->list.count;
    }
    return moment;
}

static AttributeList *list_for(Tracer *tracer, Formula kernel) {
    struct Attributes *log = tracer->attributes;
    if (!symbol_in(tracer, kernel))
        return &log->of_unknown;
    uint32_t *position = number_map_slot(&log->kernel_positions, kernel, 0, 0);
    if (!*position) {
        PUSH(tracer->arena, &log->of_kernels, (AttributeList){0});
        *position = (uint32_t)log->of_kernels.count;
    }
    return &log->of_kernels.items[*position - 1];
}

static Formula lost_size(Tracer *tracer) {
    return value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO);
}

static Formula set_on(Tracer *tracer, Formula kernel, const void *context) {
    struct Attributes *log = tracer->attributes;
    Attribute *attribute = COPY(tracer->arena, (const Attribute *)context);
    attribute->kernel = kernel;
    // One from a later toolkit counts as an unknown cluster, which leaves the kernel's launches unchecked.
    if (tracer_term(tracer, attribute->attribute).range.low > LAST_KNOWN_ATTRIBUTE) {
        attribute->attribute = formula_number(&tracer->pool, REQUIRED_CLUSTER_WIDTH);
        attribute->value = lost_size(tracer);
        attribute->is_of_later_toolkit = true;
    }
    attribute->value = value_here(tracer, attribute->value);
    attribute->status = value_lost(tracer, (IntType){8, SIGN_UNSIGNED},
                                   BECAUSE(LOSS_CALL, "cudaFuncSetAttribute"), FORMULA_ZERO);
    attribute->guard = attribute->is_unread = tracer->path;
    attribute->moment = attributes_moment(tracer, FORMULA_ZERO);
    attribute->place = tracer->line.place;
    attribute->clobbers = tracer->progress.clobbers;
    attribute->is_one_time = log->initializers;
    AttributeList *own = list_for(tracer, kernel);
    PUSH(tracer->arena, own, attribute);
    PUSH(tracer->arena, &log->list, attribute);
    *number_map_slot(&log->positions, attribute->status, 0, 0) = (uint32_t)++tracer->progress.attributes;
    return attribute->status;
}

Formula attribute_set(Tracer *tracer, Formula kernel, Formula attribute, Formula value) {
    return value_each(tracer, kernel, set_on, &(Attribute){.attribute = attribute, value});
}

// Any other call may have failed too, and code out of sight may have read the error first.
static Formula last_error(Tracer *tracer, Formula other_error, bool clears) {
    Conditions *all = &tracer->conditions;
    const struct Attributes *log = tracer->attributes;
    Condition is_refused = NEVER;
    for (size_t i = log->list.count; i > log->first_unread && i + MAX_UNREAD_STATUSES > log->list.count;
         i--) {
        Attribute *attribute = log->list.items[i - 1];
        if (attribute->clobbers != tracer->progress.clobbers ||
            !condition_meets(all, attribute->is_unread, tracer->path))
            continue;
        is_refused = condition_or(all, is_refused,
                                  condition_and(all, condition_given(all, attribute->is_unread, tracer->path),
                                                condition_of(all, attribute->status)));
        if (clears)
            attribute->is_unread = condition_but_not(all, attribute->is_unread, tracer->path);
    }
    if (!is_refused)
        return other_error;
    // A narrow type needs no conversion, which would hide the status from a test. cudaErrorInvalidValue is 1.
    return condition_choose(all, is_refused, FORMULA_ONE,
                            value_lost(tracer, (IntType){16, SIGN_UNSIGNED},
                                       BECAUSE(LOSS_CALL, "cudaGetLastError"), FORMULA_ZERO));
}

Formula attributes_note_call(Tracer *tracer, const char *name, Formula result) {
    struct Attributes *log = tracer->attributes;
    if (!log->has_hook)
        return result;
    log->initializers += string_equals(name, "__cxa_guard_acquire");
    log->initializers -= log->initializers && string_equals(name, "__cxa_guard_release");
    return word_in(name, "cudaGetLastError cudaPeekAtLastError")
               ? last_error(tracer, result, string_equals(name, "cudaGetLastError"))
               : result;
}

void attributes_note_device(Tracer *tracer, Formula number) {
    *number_map_slot(&tracer->attributes->devices, formula_uncast(&tracer->pool, number), 0, 0) = true;
}

void attributes_miss_some(Tracer *tracer) {
    tracer->attributes->may_miss_some = tracer->attributes->has_hook;
}

AttributeList attributes_on(Tracer *tracer, Arena *arena, Formula kernel, int64_t which) {
    const uint32_t position = number_map_get(&tracer->attributes->kernel_positions, kernel, 0, 0);
    const AttributeList own =
        position ? tracer->attributes->of_kernels.items[position - 1] : (AttributeList){0};
    const AttributeList others = tracer->attributes->of_unknown;
    AttributeList found = {0};
    for (size_t i = 0, j = 0; i < own.count || j < others.count;) {
        const bool takes_own = j == others.count || (i < own.count && own.items[i]->moment.attributes <
                                                                          others.items[j]->moment.attributes);
        Attribute *attribute = takes_own ? own.items[i++] : others.items[j++];
        if (range_within(range_of(which), tracer_term(tracer, attribute->attribute).range))
            PUSH(arena, &found, attribute);
    }
    return found;
}

Attribute *attribute_of_status(const Tracer *tracer, Formula status) {
    const uint32_t position = number_map_get(&tracer->attributes->positions, status, 0, 0);
    return position ? tracer->attributes->list.items[position - 1] : NULL;
}

// The value may have been another kernel's, or have come from inputs of another call.
static bool is_definite(const Tracer *tracer, const Attribute *attribute, Formula kernel) {
    return attribute->kernel == kernel && formula_is_number(&tracer->pool, attribute->attribute) &&
           !formula_has(&tracer->pool, attribute->value, HAS_INPUT | HAS_LOST | HAS_HANDLE);
}

// 0 if none is required.
static Formula required_size(Tracer *tracer, Arena *scratch, Formula kernel, size_t axis) {
    const AttributeList list = attributes_on(tracer, scratch, kernel, REQUIRED_CLUSTER_WIDTH + (int64_t)axis);
    Formula size = FORMULA_ZERO;
    for (size_t i = 0; i < list.count; i++) {
        const Attribute *attribute = list.items[i];
        if (attribute->value == FORMULA_ZERO)
            continue;
        if (!is_definite(tracer, attribute, kernel) || (size && size != attribute->value))
            return lost_size(tracer);
        size = attribute->value;
    }
    return size;
}

bool attributes_first_for(const Tracer *tracer, size_t position, Formula *kernel, Place *place) {
    const struct Attributes *log = tracer->attributes;
    if (position >= log->of_kernels.count)
        return false;
    *kernel = log->of_kernels.items[position].items[0]->kernel;
    *place = log->of_kernels.items[position].items[0]->place;
    return true;
}

KernelSettings attributes_of(Tracer *tracer, Formula kernel) {
    KernelSettings settings = {0};
    if (!tracer->attributes->list.count)
        return settings;
    Arena *scratch = arena_new();
    const AttributeList allowing = attributes_on(tracer, scratch, kernel, NON_PORTABLE_CLUSTER_SIZE_ALLOWED);
    bool has_cluster = false;
    for (size_t i = 0; i < allowing.count; i++)
        settings.non_portable_cluster |= allowing.items[i]->value != FORMULA_ZERO;
    for (size_t i = 0; i < AXES; i++)
        has_cluster |= (settings.cluster[i] = required_size(tracer, scratch, kernel, i)) != FORMULA_ZERO;
    for (size_t i = 0; has_cluster && i < AXES; i++)
        settings.cluster[i] = settings.cluster[i] ? settings.cluster[i] : lost_size(tracer);
    arena_free(scratch);
    return settings;
}

bool attributes_may_lift_limits(Tracer *tracer, Arena *scratch, Formula kernel) {
    const AttributeList list = attributes_on(tracer, scratch, kernel, REQUIRED_CLUSTER_WIDTH);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i]->is_of_later_toolkit)
            return true;
    return false;
}

static Condition refusal_of(Tracer *tracer, const Attribute *attribute) {
    return condition_and(&tracer->conditions, attribute->guard,
                         condition_of(&tracer->conditions, attribute->status));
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
    Attribute *attribute = attribute_of_status(tracer, status);
    if (!attribute)
        return false;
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
    *answer = opt_in_is_refused(pool, attribute->value);
    return true;
}
