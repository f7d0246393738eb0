// The functions by which infer/probe.hpp speaks to the tracer.
#include "trace/tracer.h"

#include <string.h>

#include "formula/facts.h"
#include "util/text.h"

enum { PROBE_ANSWER = 42, HASH_FACTOR = 1000003, MAX_LAUNCHES_OF_KERNEL = 256 };

// Launches that differ only in their conditions are one, while no check lies between them.
static void sight(Tracer *tracer, const Formula told[TOLD_COUNT]) {
    Sighting sighting = {.when = tracer->path,
                         tracer->first_check,
                         tracer->checks.count,
                         tracer->first_test,
                         tracer->unseen_tests.count,
                         tracer->frame->is_instance};
    uint64_t hash = 0;
    for (size_t i = 0; i < TOLD_COUNT; i++) {
        sighting.told[i] = value_here(tracer, told[i]);
        hash = hash * HASH_FACTOR + sighting.told[i];
    }
    uint32_t *slot = tracer_known(tracer, KNOWN_SIGHTING, 0, hash, tracer->root);
    const Sighting *earlier = *slot ? &tracer->sightings.items[*slot - 1] : NULL;
    if (earlier && memcmp(earlier->told, sighting.told, sizeof sighting.told) == 0) {
        const Condition either = condition_or(&tracer->conditions, earlier->when, sighting.when);
        if (either == earlier->when || earlier->end_check == sighting.end_check) {
            tracer->sightings.items[*slot - 1].when = either;
            return;
        }
    }
    if (tracer->steps_left < 0)
        return;
    // One launch with nothing known stands for all those of a site and a kernel past the limit.
    const uint32_t count =
        ++*tracer_known(tracer, KNOWN_SIGHTING, 1, sighting.told[TOLD_SITE], sighting.told[TOLD_KERNEL]);
    if (count > MAX_LAUNCHES_OF_KERNEL)
        return;
    if (count == MAX_LAUNCHES_OF_KERNEL) {
        sighting = (Sighting){.told = {sighting.told[TOLD_SITE], [TOLD_KERNEL] = sighting.told[TOLD_KERNEL]},
                              ALWAYS};
        for (size_t i = TOLD_GRID; i < TOLD_CLUSTER; i++)
            sighting.told[i] = value_lost(tracer, TYPE_ANY, FORMULA_ZERO);
    }
    PUSH(tracer->arena, &tracer->sightings, sighting);
    *slot = (uint32_t)tracer->sightings.count;
}

static Formula of_kernel(Tracer *tracer, Formula kernel, const void *value) {
    return symbol_in(tracer, kernel)
               ? formula_apply(&tracer->pool, OP_OF_KERNEL, kernel, *(const Formula *)value)
               : value_lost(tracer, (IntType){31, SIGN_UNSIGNED}, *(const Formula *)value);
}

static Formula fact_numbered(Tracer *tracer, Formula number, const void *context) {
    (void)context;
    const Range range = tracer_term(tracer, number).range;
    return range_is_point(range) && fact_name((int64_t)range.low)
               ? formula_fact(&tracer->pool, (uint32_t)range.low)
               : value_lost(tracer, (IntType){31, SIGN_UNSIGNED}, value_of_gpu(tracer));
}

static void describe_field(Tracer *tracer, const Formula *arguments) {
    const Address *address = address_in(tracer, arguments[0]);
    if (!address || !address->field)
        return;
    const int64_t fact = (int64_t)tracer_term(tracer, arguments[1]).range.low;
    address->field->fact = fact_name(fact) ? (uint32_t)fact : 0;
    if (!tracer->program->has_layouts && !fact) {
        address->field->offset = (int32_t)tracer_term(tracer, arguments[2]).range.low;
        address->field->owner_size = (int32_t)tracer_term(tracer, arguments[3]).range.low;
    }
}

static Formula settled(Tracer *tracer, Formula pointer, const void *size) {
    const Address *address = address_in(tracer, pointer);
    return address ? address_settle(tracer, address, *(const int64_t *)size)->handle : pointer;
}

static Formula note_attribute(Tracer *tracer, Formula kernel, const void *context) {
    const Formula *told = context;
    const Attribute attribute = {kernel, told[1], told[2],
                                 value_lost(tracer, (IntType){8, SIGN_UNSIGNED}, FORMULA_ZERO), tracer->path};
    PUSH(tracer->arena, &tracer->attributes, attribute);
    *tracer_known(tracer, KNOWN_STATUS, attribute.status, 0, 0) = (uint32_t)tracer->attributes.count;
    return attribute.status;
}

bool hook_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result) {
    Pool *pool = &tracer->pool;
    Frame *frame = tracer->frame;
    const char *hook = callee->name;
    Formula told[TOLD_COUNT] = {0};
    if (callee->function || !string_skip(&hook, HOOK_PREFIX))
        return false;
    for (size_t i = 0; i < TOLD_COUNT && i < call->arguments.count; i++)
        told[i] = call->arguments.items[i];
    if (string_equals(hook, "configure") && frame->caller) {
        memcpy(frame->caller->told, told, sizeof told);
    } else if (string_equals(hook, "fire")) {
        frame->told[TOLD_KERNEL] = frame->last_callee;
        sight(tracer, frame->told);
    } else if (string_equals(hook, "launch")) {
        sight(tracer, told);
    } else if (string_equals(hook, "attribute")) {
        *result = value_each(tracer, told[0], note_attribute, told);
    } else if (string_equals(hook, "fact")) {
        *result = value_each(tracer, told[0], fact_numbered, NULL);
    } else if (string_equals(hook, "of_kernel")) {
        *result = value_each(tracer, told[0], of_kernel, &told[1]);
    } else if (string_equals(hook, "resident")) {
        *result = formula_apply(pool, OP_RESIDENT, told[0], told[1]);
    } else if (string_equals(hook, "element")) {
        *result =
            value_each(tracer, told[0], settled, &(int64_t){(int32_t)tracer_term(tracer, told[1]).range.low});
    } else if (string_equals(hook, "describe_answer")) {
        tracer->is_understood = told[0] == formula_number(pool, PROBE_ANSWER);
    } else if (string_equals(hook, "describe_field")) {
        describe_field(tracer, told);
    } else if (string_skip(&hook, "describe_kernel_") && symbol_in(tracer, told[0])) {
        tracer->symbols[symbol_in(tracer, told[0])->number].kernel = hook;
    } else {
        *result = value_lost(tracer, call->type.integer, FORMULA_ZERO);
    }
    return true;
}
