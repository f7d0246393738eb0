#include "trace/trace.h"

#include "trace/attributes.h"
#include "trace/audit.h"
#include "trace/call.h"
#include "trace/doubt_log.h"
#include "trace/draft.h"
#include "trace/helper.h"
#include "trace/kept_attributes.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "trace/real.h"
#include "trace/signature.h"
#include "trace/trails.h"
#include "util/text.h"

// A function that was cut off is run for the calls in which it was not followed, so its arguments are lost.
static Formula argument_for(Tracer *tracer, const Function *function, const Local *parameter,
                            bool is_cut_off) {
    const char *name = parameter->name ? parameter->name : "argument";
    if (is_cut_off)
        return value_lost(tracer, parameter->type.integer,
                          BECAUSE(LOSS_TOO_LARGE, symbol_name(tracer, function->symbol)), FORMULA_ZERO);
    if (parameter->type.kind == KIND_AGGREGATE)
        return memory_copy(tracer, address_of_new(tracer, (Object){name, .is_outside = true}));
    if (parameter->type.kind == KIND_OTHER)
        return value_lost(tracer, TYPE_ANY,
                          BECAUSE(parameter->type.precision ? LOSS_FLOATING_POINT : LOSS_OPERATION, NULL),
                          FORMULA_ZERO);
    const Formula input = input_new(tracer, parameter->type.integer, name, false, 0);
    doubts_note_enum(tracer, input, enum_of_local(tracer, function, name));
    return input;
}

// False if the steps ran out.
static bool run_root(Tracer *tracer, Function *function, bool is_cut_off) {
    Call call = {.size = SIZE_WHOLE};
    tracer->path = ALWAYS;
    tracer->line = (SourceLine){.is_system = true};
    tracer->holds_kernel = false;
    tracer->steps_floor = figure_max(tracer->steps_left - MAX_ROOT_STEPS, 0);
    tracer->root = function->symbol->number;
    assumptions_begin_root(tracer);
    memory_begin_root(tracer);
    calls_begin_root(tracer);
    attributes_begin_root(tracer);
    const IntType *types = signature_types(tracer->arena, function);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Local parameter = function->parameters.items[i].variable;
        parameter.type.integer = types[i];
        const Formula argument = argument_for(tracer, function, &parameter, is_cut_off);
        PUSH(tracer->arena, &call.arguments, argument);
    }
    if (function->destination)
        call.destination = address_of_new(tracer, (Object){0})->handle;
    if (function->blocks.count && !tracer_is_spent(tracer))
        memory_escape(tracer, call_follow(tracer, function, &call));
    memory_escape(tracer, call.destination);
    attributes_end_root(tracer);
    return !tracer_is_spent(tracer);
}

static int compare_launches(const void *left, const void *right) {
    const Launch *a = left;
    const Launch *b = right;
    int order = string_compare(a->place.file, b->place.file);
    THEN(order, figure_compare(a->place.line, b->place.line));
    THEN(order, string_compare(a->symbol, b->symbol));
    for (size_t i = 0; i < AXES; i++)
        THEN(order, figure_compare(a->config.block.axis[i], b->config.block.axis[i]));
    return THEN(order, figure_compare(a->config.dynamic_smem, b->config.dynamic_smem));
}

static Launches finish_all(Tracer *tracer, Arena *arena) {
    const Places *sites = &tracer->map->sites;
    Launches launches = {0};
    tracer->steps_left = MAX_STEPS;
    tracer->steps_floor = 0;
    attributes_finish(tracer);
    for (size_t i = 0; launch_call_at(tracer, i); i++) {
        const LaunchCall *call = launch_call_at(tracer, i);
        const Range site = tracer_term(tracer, call->arguments[ARGUMENT_SITE]).range;
        const size_t count = launches.count;
        // Only a misreading gives another number.
        tracer->is_understood &= range_is_point(site) && range_within(site, (Range){1, (Wide)sites->count});
        if (!tracer->is_understood || launch_call_is_covered(tracer, call))
            continue;
        tracer->line.place = sites->items[site.low - 1];
        if (!tracer_is_spent(tracer))
            draft_launches(tracer, call, tracer->line.place, arena, &launches);
        if (tracer_is_spent(tracer)) {
            launches.count = count;
            audit_lose_launch(tracer, (size_t)site.low, call->arguments[ARGUMENT_KERNEL]);
        }
    }
    audit_finish(tracer, arena, &launches);
    tracer->steps_left = MAX_STEPS;
    draft_attribute_records(tracer, arena, &launches);
    SORT(&launches, compare_launches);
    return launches;
}

bool trace_launches(Arena *arena, Program *program, const SourceMap *map, Launches *launches) {
    Arena *scratch = program->arena;
    const size_t count = program->symbols.count;
    Usage *usages = usage_find(scratch, program);
    Tracer tracer = {scratch,
                     program,
                     map,
                     usages,
                     .pool = pool_new(scratch),
                     .steps_left = MAX_STEPS,
                     .time = 1,
                     .addresses = addresses_new(scratch, count),
                     .assumptions = assumptions_new(scratch),
                     .attributes = attributes_new(scratch, program),
                     .audit = audit_new(scratch, count, map->sites.count),
                     .calls = calls_new(scratch, count),
                     .doubts = doubts_new(scratch),
                     .helpers = helpers_new(scratch, count),
                     .kept_attributes = kept_attributes_new(scratch),
                     .launch_calls = launch_calls_new(scratch),
                     .memory = memory_new(scratch),
                     .names = names_new(scratch, count),
                     .reals = reals_new(scratch),
                     .trails = trails_new(scratch)};
    tracer.conditions = conditions_new(&tracer.pool, &tracer.steps_left);
    for (size_t i = 0; i < count; i++)
        if (tracer.usages[i].describes && program->symbols.items[i]->function)
            run_root(&tracer, program->symbols.items[i]->function, false);
    usage_complete(scratch, program, usages);
    for (size_t i = 0; i < count + calls_cut_off(&tracer).count; i++) {
        Symbol *symbol = i < count ? program->symbols.items[i] : calls_cut_off(&tracer).items[i - count];
        const Usage *usage = &tracer.usages[symbol->number];
        if (symbol->function && usage->matters && (usage->is_root || i >= count) &&
            !run_root(&tracer, symbol->function, i >= count)) {
            audit_lose_function(&tracer, symbol);
            attributes_miss_some(&tracer);
        }
    }
    *launches = finish_all(&tracer, arena);
    return tracer.is_understood;
}
