#include "trace/trace.h"

#include "trace/attributes.h"
#include "trace/call.h"
#include "trace/draft.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "trace/real.h"
#include "trace/unreached.h"
#include "util/text.h"

static Formula argument_for(Tracer *tracer, const Local *parameter, bool is_cut_off) {
    const char *name = parameter->name ? parameter->name : "argument";
    if (is_cut_off)
        return value_lost(tracer, parameter->type.integer, FORMULA_ZERO);
    if (parameter->type.kind == KIND_AGGREGATE)
        return memory_copy(tracer, address_of_new(tracer, (Object){name, .is_outside = true}));
    return parameter->type.kind == KIND_OTHER ? value_lost(tracer, TYPE_ANY, FORMULA_ZERO)
                                              : input_new(tracer, parameter->type.integer, name, false, 0);
}

// False if the steps ran out.
static bool run_root(Tracer *tracer, Function *function, bool is_cut_off) {
    Call call = {.size = SIZE_WHOLE};
    tracer->path = ALWAYS;
    tracer->steps_floor = figure_max(tracer->steps_left - MAX_ROOT_STEPS, 0);
    tracer->root = function->symbol->number;
    assumptions_begin_root(tracer);
    memory_begin_root(tracer);
    calls_begin_root(tracer);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Formula argument = argument_for(tracer, &function->parameters.items[i].variable, is_cut_off);
        PUSH(tracer->arena, &call.arguments, argument);
    }
    if (function->blocks.count && !tracer_is_spent(tracer))
        memory_escape(tracer, call_follow(tracer, function, &call));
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

static Launches finish_all(Tracer *tracer, Arena *arena, const Places *sites, bool *is_unfinished) {
    Launches launches = {0};
    tracer->steps_left = MAX_STEPS;
    tracer->steps_floor = 0;
    for (size_t i = 0; launch_call_at(tracer, i); i++) {
        const LaunchCall *call = launch_call_at(tracer, i);
        const Range site = tracer_term(tracer, call->arguments[ARGUMENT_SITE]).range;
        const size_t count = launches.count;
        if (!range_within(site, (Range){1, (Wide)sites->count}) || launch_call_is_covered(tracer, call))
            continue;
        if (!tracer_is_spent(tracer))
            draft_launches(tracer, call, sites->items[site.low - 1], arena, &launches);
        is_unfinished[site.low - 1] |= tracer_is_spent(tracer);
        launches.count = tracer_is_spent(tracer) ? count : launches.count;
    }
    for (size_t i = 0; i < sites->count; i++) {
        const LaunchConfig unknown = {DIM3_UNKNOWN, DIM3_UNKNOWN, DIM3_NONE, UNKNOWN,
                                      .opt_in_bytes = UNKNOWN};
        if (is_unfinished[i])
            PUSH(arena, &launches, (Launch){ORIGIN_SOURCE, sites->items[i], .config = unknown});
    }
    launches_add_ruled_out(tracer, sites, arena, &launches);
    SORT(&launches, compare_launches);
    return launches;
}

bool trace_launches(Arena *arena, Program *program, const Places *sites, Launches *launches) {
    Arena *scratch = program->arena;
    const size_t count = program->symbols.count;
    Usage *usages = usage_find(scratch, program);
    Tracer tracer = {scratch,
                     program,
                     usages,
                     .pool = pool_new(scratch),
                     .steps_left = MAX_STEPS,
                     .time = 1,
                     .addresses = addresses_new(scratch, count),
                     .assumptions = assumptions_new(scratch),
                     .attributes = attributes_new(scratch),
                     .calls = calls_new(scratch, count),
                     .launch_calls = launch_calls_new(scratch),
                     .memory = memory_new(scratch),
                     .names = names_new(scratch),
                     .reals = reals_new(scratch)};
    tracer.conditions = conditions_new(&tracer.pool, &tracer.steps_left);
    bool *is_seen = NEW(scratch, bool, count);
    bool *is_unfinished = NEW(scratch, bool, sites->count);
    for (size_t i = 0; i < count; i++)
        if (tracer.usages[i].describes && program->symbols.items[i]->function)
            run_root(&tracer, program->symbols.items[i]->function, false);
    usage_find_facts(scratch, program, usages);
    for (size_t i = 0; i < count + calls_cut_off(&tracer).count; i++) {
        Symbol *symbol = i < count ? program->symbols.items[i] : calls_cut_off(&tracer).items[i - count];
        const Usage *usage = &tracer.usages[symbol->number];
        if (symbol->function && usage->leads_to_launch && (usage->is_root || i >= count) &&
            !run_root(&tracer, symbol->function, i >= count)) {
            sites_mark(&tracer, symbol, is_seen, is_unfinished, sites->count);
            attributes_miss_some(&tracer);
        }
    }
    *launches = finish_all(&tracer, arena, sites, is_unfinished);
    return tracer.is_understood;
}
