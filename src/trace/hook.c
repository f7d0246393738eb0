#include "trace/hook.h"

#include "formula/facts.h"
#include "trace/addressing.h"
#include "trace/attributes.h"
#include "trace/kept_attributes.h"
#include "trace/memory.h"
#include "trace/smem_query.h"
#include "util/text.h"

enum { PROBE_ANSWER = 42 };

// The arguments of a launch may branch, and so interleave with another path's launch.
typedef struct Chevrons {
    struct Chevrons *earlier;
    Condition guard;
    const Definition *callee;
    Formula arguments[ARGUMENT_COUNT];
} Chevrons;

static void configure(Tracer *tracer, Frame *frame, const Formula arguments[ARGUMENT_COUNT]) {
    frame->chevrons = COPY(tracer->arena, (&(Chevrons){frame->chevrons, .guard = tracer->path}));
    memcpy(frame->chevrons->arguments, arguments, sizeof frame->chevrons->arguments);
}

void hook_note_call(Tracer *tracer, Formula callee) {
    const Symbol *symbol = symbol_in(tracer, callee);
    for (Chevrons *own = tracer->frame->chevrons; own; own = own->earlier)
        if (!symbol || !string_starts_with(symbol->name, HOOK_PREFIX))
            own->callee = definition_add(tracer, own->callee, callee, tracer->path);
}

// A kernel that is no one function is lost, and with it any address that it was made of.
static Formula lose_kernel(Tracer *tracer, Formula kernel, const void *context) {
    const Symbol *symbol = symbol_in(tracer, kernel);
    (void)context;
    if (!symbol || !tracer->usages[symbol->number].kernel)
        memory_escape(tracer, kernel);
    return FORMULA_ZERO;
}

static void launch(Tracer *tracer, const Formula arguments[ARGUMENT_COUNT]) {
    value_each(tracer, arguments[ARGUMENT_KERNEL], lose_kernel, NULL);
    launch_call_add(tracer, arguments, tracer->frame->is_instance);
}

static void fire(Tracer *tracer) {
    Chevrons **link = &tracer->frame->chevrons;
    while (*link && !condition_implies(&tracer->conditions, tracer->path, (*link)->guard))
        link = &(*link)->earlier;
    Chevrons *own = *link;
    if (!own) {
        tracer_give_up(tracer);
        return;
    }
    *link = own->earlier;
    own->arguments[ARGUMENT_KERNEL] = definition_value(tracer, own->callee);
    launch(tracer, own->arguments);
}

static Formula of_kernel(Tracer *tracer, Formula kernel, const void *value) {
    return symbol_in(tracer, kernel)
               ? formula_apply(&tracer->pool, OP_OF_KERNEL, kernel, *(const Formula *)value)
               : value_lost(tracer, (IntType){31, SIGN_UNSIGNED}, BECAUSE(LOSS_CALL, "cudaFuncGetAttributes"),
                            *(const Formula *)value);
}

// An occupancy call finds no room for more dynamic shared memory than the opt-in allows.
static Formula if_allowed(Tracer *tracer, Formula smem, Formula answer) {
    Pool *pool = &tracer->pool;
    const Formula limit = smem ? smem_query_ask(tracer, smem) : FORMULA_ZERO;
    return formula_if(pool, formula_apply(pool, OP_LESS, limit, smem), FORMULA_ZERO, answer);
}

static Formula fact_numbered(Tracer *tracer, Formula number, const void *context) {
    (void)context;
    const Range range = tracer_term(tracer, number).range;
    return range_is_point(range) && fact_name((int64_t)range.low)
               ? formula_fact(&tracer->pool, (uint32_t)range.low)
               : value_lost(tracer, (IntType){31, SIGN_UNSIGNED}, BECAUSE(LOSS_GPU_FACT, NULL),
                            value_of_gpu(tracer));
}

static void describe_field(Tracer *tracer, const Formula *arguments) {
    const Address *address = address_in(tracer, arguments[0]);
    if (!address || !address->field)
        return;
    const int64_t fact = (int64_t)tracer_term(tracer, arguments[1]).range.low;
    address->field->fact = fact_name(fact) ? (uint32_t)fact : 0;
    if (!fact) {
        address->field->offset = (int32_t)tracer_term(tracer, arguments[2]).range.low;
        address->field->owner_size = (int32_t)tracer_term(tracer, arguments[3]).range.low;
    }
}

static Formula settled(Tracer *tracer, Formula pointer, const void *size) {
    const Address *address = address_in(tracer, pointer);
    return address ? address_settle(tracer, address, *(const int64_t *)size)->handle : pointer;
}

bool hook_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result) {
    Pool *pool = &tracer->pool;
    Frame *frame = tracer->frame;
    const char *hook = callee->name;
    Formula arguments[ARGUMENT_COUNT] = {0};
    if (callee->function || !string_skip(&hook, HOOK_PREFIX))
        return false;
    for (size_t i = 0; i < ARGUMENT_COUNT && i < call->arguments.count; i++)
        arguments[i] = call->arguments.items[i];
    if (string_equals(hook, "configure") && frame->caller) {
        configure(tracer, frame->caller, arguments);
    } else if (string_equals(hook, "fire")) {
        fire(tracer);
    } else if (string_equals(hook, "launch")) {
        launch(tracer, arguments);
    } else if (string_equals(hook, "attribute")) {
        *result = attribute_set(tracer, arguments[0], arguments[1], arguments[2]);
    } else if (string_equals(hook, "fact")) {
        *result = value_each(tracer, arguments[0], fact_numbered, NULL);
    } else if (string_equals(hook, "of_kernel")) {
        *result = value_each(tracer, arguments[0], of_kernel, &arguments[1]);
    } else if (string_equals(hook, "keep_attributes")) {
        kept_attributes_add(tracer, arguments[0], &arguments[1]);
    } else if (string_equals(hook, "kept_kernel")) {
        *result = kept_attributes_kernel(tracer, arguments[0]);
    } else if (string_equals(hook, "resident")) {
        *result =
            if_allowed(tracer, arguments[1], formula_apply(pool, OP_RESIDENT, arguments[0], arguments[1]));
    } else if (string_equals(hook, "if_allowed")) {
        *result = if_allowed(tracer, arguments[1], arguments[0]);
    } else if (string_equals(hook, "smem_limit")) {
        *result = smem_query_ask(tracer, FORMULA_ZERO);
    } else if (string_equals(hook, "element")) {
        *result = value_each(tracer, arguments[0], settled,
                             &(int64_t){(int32_t)tracer_term(tracer, arguments[1]).range.low});
    } else if (string_equals(hook, "class_size")) {
        const Address *address = address_in(tracer, arguments[0]);
        if (address && !address->bytes)
            address_tell_class_size(tracer, address, (uint32_t)tracer_term(tracer, arguments[1]).range.low);
    } else if (string_equals(hook, "describe_answer")) {
        tracer->is_understood = arguments[0] == formula_number(pool, PROBE_ANSWER);
    } else if (string_equals(hook, "describe_field")) {
        describe_field(tracer, arguments);
    } else if (string_skip(&hook, "describe_kernel_") && symbol_in(tracer, arguments[0])) {
        tracer->usages[symbol_in(tracer, arguments[0])->number].kernel = hook;
    } else {
        *result = value_lost(tracer, call->type.integer, BECAUSE(LOSS_CALL, NULL), FORMULA_ZERO);
    }
    return true;
}
