#include "trace/call.h"

#include "trace/attributes.h"
#include "trace/audit.h"
#include "trace/callees.h"
#include "trace/doubt_log.h"
#include "trace/helper.h"
#include "trace/hook.h"
#include "trace/library.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "trace/run.h"
#include "trace/signature.h"
#include "util/text.h"

typedef struct {
    size_t idle_calls; // in a row, that found no new launch
    bool is_cut_off;
    bool has_references;
    uint64_t references; // signature_references, once that is known
} Callee;

struct Calls {
    Callee *callees; // by the symbols' numbers
    Symbols cut_off;
    Symbols idle; // those that the current root has called in vain
};

struct Calls *calls_new(Arena *arena, size_t symbol_count) {
    return COPY(arena, &(struct Calls){.callees = NEW(arena, Callee, symbol_count)});
}

void calls_begin_root(Tracer *tracer) {
    struct Calls *calls = tracer->calls;
    while (calls->idle.count)
        calls->callees[calls->idle.items[--calls->idle.count]->number].idle_calls = 0;
}

Symbols calls_cut_off(const Tracer *tracer) {
    return tracer->calls->cut_off;
}

static void bind_parameters(Tracer *tracer, const Call *call) {
    const Function *function = tracer->frame->function;
    for (size_t i = 0; i < function->parameters.count && i < call->arguments.count; i++) {
        const Parameter *parameter = &function->parameters.items[i];
        const bool is_aggregate = parameter->variable.type.kind == KIND_AGGREGATE;
        register_set(tracer, parameter->in_register, call->arguments.items[i]);
        if (parameter->in_memory.kind)
            memory_store(tracer, operand_value(tracer, parameter->in_memory), is_aggregate ? SIZE_WHOLE : 0,
                         call->arguments.items[i]);
        if (function->has_ambiguous_parameters && !parameter->in_register)
            memory_escape(tracer, call->arguments.items[i]);
    }
    // What follows `...` is read through a pointer that is not followed.
    for (size_t i = function->parameters.count; i < call->arguments.count; i++)
        memory_escape(tracer, call->arguments.items[i]);
    if (function->destination)
        register_set(tracer, function->destination,
                     call->destination ? call->destination
                                       : address_of_new(tracer, (Object){.depth = SIZE_MAX})->handle);
}

Formula call_follow(Tracer *tracer, Function *function, const Call *call) {
    Arena *arena = tracer->arena;
    Frame *caller = tracer->frame;
    const Usage *usage = &tracer->usages[function->symbol->number];
    Frame frame = {caller,
                   function,
                   flow_of(arena, tracer->usages, function),
                   caller ? caller->depth + 1 : 1,
                   NEW(arena, const Definition *, function->registers.count),
                   NEW(arena, const Definition *, function->registers.count),
                   NEW(arena, Object *, function->locals.count),
                   NEW(arena, Condition, function->blocks.count),
                   .loop_floor = caller ? caller->loop_floor : 0,
                   .gives_names =
                       usage->leads_to_launch && !string_starts_with(function->symbol->name, PROBE_PREFIX),
                   .called_at = tracer->own_line,
                   .is_instance = caller && (caller->is_instance || usage->is_root),
                   .entered = assumptions_mark(tracer)};
    tracer->steps_left -= (int64_t)function->registers.count / 8;
    const SourceLine line = tracer->line;
    const Condition path = tracer->path;

    tracer->frame = &frame;
    bind_parameters(tracer, call);
    frame_run(tracer);
    const Formula result = tracer->path ? definition_value(tracer, frame.result) : FORMULA_ZERO;
    tracer->frame = caller;
    tracer->line = caller ? line : tracer->line;
    tracer->own_line = frame.called_at;
    assumptions_group(tracer, frame.entered, path);
    if (call->destination && !function->destination && tracer->path)
        memory_store(tracer, call->destination, call->size, result);
    return result;
}

static void cut_off(Tracer *tracer, Symbol *callee) {
    Callee *state = &tracer->calls->callees[callee->number];
    if (!state->is_cut_off && tracer->usages[callee->number].matters &&
        !tracer->usages[callee->number].is_root)
        PUSH(tracer->arena, &tracer->calls->cut_off, callee);
    state->is_cut_off = true;
}

// A string that is made of the GPU's name describes the GPU.
static void lend_gpu_traits(const Tracer *tracer, Formula self) {
    const Address *address = handle_in(tracer, self).address;
    if (address && !address->parent && !address->object->is_outside && !address->object->symbol)
        address->object->gpu_traits = traits_of_gpu(HAS_FACT);
}

// The result may be a test of what the call was given, unless it is a status or an address.
static Formula result_of(Tracer *tracer, const Symbol *callee, const Call *call, Formula result) {
    if (call->type.kind != KIND_POINTER && !(callee && callee_gives_status(tracer->program, callee)))
        for (size_t i = 0; i < call->arguments.count; i++)
            doubts_note_source(tracer, result, call->arguments.items[i]);
    return result;
}

// A pointer to a member may lead to the whole structure, as with container_of. A reference is not used so.
static void hand_over(Tracer *tracer, const Symbol *callee, FormulaList arguments) {
    Callee *state = callee ? &tracer->calls->callees[callee->number] : &(Callee){.has_references = true};
    audit_set_receiver(tracer, callee);
    for (size_t i = 0; i < arguments.count; i++) {
        const Address *address = handle_in(tracer, arguments.items[i]).address;
        if (address && address->parent && !state->has_references) {
            state->references = signature_references(tracer->arena, callee, arguments.count);
            state->has_references = true;
        }
        if (i < 64 && state->references >> i & 1)
            memory_escape_referent(tracer, arguments.items[i]);
        else
            memory_escape(tracer, arguments.items[i]);
    }
    audit_set_receiver(tracer, NULL);
}

// For a callee, perhaps NULL, that is not followed.
static Formula call_skip(Tracer *tracer, Symbol *callee, const Call *call) {
    const bool is_in_sight = callee && callee->function && !callee->is_replaceable;
    const bool asks_gpu = arguments_gpu_traits(tracer, call->arguments) & HAS_QUERY;
    const Formula chief = asks_gpu ? value_of_gpu(tracer) : value_chief_cause(tracer, call->arguments);
    const Formula cause = traits_of_gpu(tracer_term(tracer, chief).traits) ? chief : FORMULA_ZERO;
    if (is_in_sight)
        cut_off(tracer, callee);
    else if (callee)
        attributes_note_call(tracer, callee->name, FORMULA_ZERO);
    hand_over(tracer, callee, call->arguments);
    if (asks_gpu && callee && callee_is_of_standard_library(callee))
        lend_gpu_traits(tracer, call->arguments.items[0]);
    doubts_note_call(tracer, callee, call->arguments);
    memory_clobber(tracer);
    const Loss loss = BECAUSE(call->type.precision ? LOSS_FLOATING_POINT : LOSS_CALL,
                              callee ? symbol_name(tracer, callee) : NULL);
    if (call->destination && is_in_sight)
        memory_store_lost(tracer, call->destination, call->size, loss, cause);
    if (is_in_sight)
        return result_of(tracer, callee, call, value_lost(tracer, call->type.integer, loss, cause));
    const Formula input = input_of_call(tracer, call->type.integer, callee, call->arguments);
    if (call->destination || call->type.kind == KIND_AGGREGATE) {
        const Address *own = call->destination ? NULL : address_of_new(tracer, (Object){.depth = SIZE_MAX});
        formula_term(&tracer->pool, input)->traits |= traits_of_gpu(tracer_term(tracer, cause).traits);
        memory_store_inputs(tracer, own ? own->handle : call->destination, own ? SIZE_WHOLE : call->size,
                            input);
        return own ? memory_copy(tracer, own)
                   : result_of(tracer, callee, call, value_lost(tracer, call->type.integer, loss, cause));
    }
    result_of(tracer, callee, call, input);
    return call->type.precision ? value_lost(tracer, TYPE_ANY, loss, input) : input;
}

// A recursion that counts may end soon. One that walks over objects, from a loop, grows with every level and
// finds the same again.
static size_t most_recursion(const Tracer *tracer, const Function *function) {
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].variable.type.kind == KIND_INTEGER)
            return MAX_RECURSION;
    return tracer->frame->loop ? 1 : MAX_RECURSION;
}

static bool can_follow(const Tracer *tracer, const Symbol *callee, const Call *call) {
    const Callee *state = &tracer->calls->callees[callee->number];
    size_t recursion = 0;
    size_t depth = 0;
    for (const Frame *frame = tracer->frame; frame; frame = frame->caller, depth++)
        recursion += frame->function == callee->function;
    return symbol_has_body(callee) && helper_is_worth_following(tracer, callee, call) &&
           state->idle_calls < MAX_IDLE_CALLS &&
           (!recursion || recursion < most_recursion(tracer, callee->function)) && depth < MAX_CALL_DEPTH;
}

static Formula lend_to_gpu(Tracer *tracer, Formula pointer, const void *context) {
    const Object *pointee = object_pointed_at(tracer, pointer);
    (void)context;
    if (pointee && pointee->newest)
        memory_store_inputs(tracer, pointer, SIZE_WHOLE, FORMULA_ZERO);
    return FORMULA_ZERO;
}

// A kernel can write to managed or mapped memory that it is given. Chevrons in the toolkit's headers are no
// site.
static Formula call_kernel(Tracer *tracer, Symbol *kernel, const Call *call) {
    if (!tracer->frame->chevrons)
        audit_lose_kernels(tracer, kernel, LOSS_UNREAD);
    for (size_t i = 0; i < call->arguments.count; i++) {
        memory_escape(tracer, call->arguments.items[i]);
        value_each(tracer, call->arguments.items[i], lend_to_gpu, NULL);
    }
    return FORMULA_ZERO;
}

static Formula call_one(Tracer *tracer, Formula function, const void *context) {
    const Call *call = context;
    Symbol *callee = symbol_in(tracer, function);
    Formula result = FORMULA_ZERO;
    if (!callee)
        memory_escape(tracer, function);
    else if (symbol_is_runtimes(tracer->program, callee, RUNTIME_LAUNCHES))
        audit_raw_launch(tracer, callee);
    if (callee && tracer->usages[callee->number].kernel)
        return call_kernel(tracer, callee, call);
    if (callee && hook_call(tracer, callee, call, &result))
        return result;
    if (callee && library_call(tracer, callee, call, &result))
        return attributes_note_call(tracer, callee->name, result);
    if (!callee || !can_follow(tracer, callee, call))
        return call_skip(tracer, callee, call);
    if (!tracer->usages[callee->number].leads_to_launch)
        return helper_follow(tracer, callee, call, &result) ? result : call_skip(tracer, callee, call);
    const size_t found = tracer->progress.launch_calls + tracer->progress.attributes;
    result = call_follow(tracer, callee->function, call);
    size_t *idle_calls = &tracer->calls->callees[callee->number].idle_calls;
    const bool is_idle = !formula_has(&tracer->pool, result, HAS_HANDLE) &&
                         found == tracer->progress.launch_calls + tracer->progress.attributes &&
                         !string_starts_with(callee->name, PROBE_PREFIX);
    if (is_idle && !*idle_calls)
        PUSH(tracer->arena, &tracer->calls->idle, callee);
    *idle_calls = is_idle ? *idle_calls + 1 : 0;
    return result;
}

Formula call_make(Tracer *tracer, Formula callee, const Call *call) {
    return value_each(tracer, callee, call_one, call);
}
