#include "trace/hook.h"

#include "formula/facts.h"
#include "trace/addressing.h"
#include "trace/attributes.h"
#include "util/text.h"

enum { PROBE_ANSWER = 42 };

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
        memcpy(frame->caller->arguments, arguments, sizeof arguments);
    } else if (string_equals(hook, "fire")) {
        frame->arguments[ARGUMENT_KERNEL] = frame->last_callee;
        launch_call_add(tracer, frame->arguments, frame->is_instance);
    } else if (string_equals(hook, "launch")) {
        launch_call_add(tracer, arguments, frame->is_instance);
    } else if (string_equals(hook, "attribute")) {
        *result = attribute_set(tracer, arguments[0], arguments[1], arguments[2]);
    } else if (string_equals(hook, "fact")) {
        *result = value_each(tracer, arguments[0], fact_numbered, NULL);
    } else if (string_equals(hook, "of_kernel")) {
        *result = value_each(tracer, arguments[0], of_kernel, &arguments[1]);
    } else if (string_equals(hook, "resident")) {
        *result = formula_apply(pool, OP_RESIDENT, arguments[0], arguments[1]);
    } else if (string_equals(hook, "element")) {
        *result = value_each(tracer, arguments[0], settled,
                             &(int64_t){(int32_t)tracer_term(tracer, arguments[1]).range.low});
    } else if (string_equals(hook, "describe_answer")) {
        tracer->is_understood = arguments[0] == formula_number(pool, PROBE_ANSWER);
    } else if (string_equals(hook, "describe_field")) {
        describe_field(tracer, arguments);
    } else if (string_skip(&hook, "describe_kernel_") && symbol_in(tracer, arguments[0])) {
        tracer->usages[symbol_in(tracer, arguments[0])->number].kernel = hook;
    } else {
        *result = value_lost(tracer, call->type.integer, FORMULA_ZERO);
    }
    return true;
}
