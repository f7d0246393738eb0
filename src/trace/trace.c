#include "trace/tracer.h"

#include "util/text.h"

// A step is about one instruction. The first is for one root, and the second for the file.
enum { MAX_ROOT_STEPS = 3000000, MAX_STEPS = 12000000 };

static Formula argument_for(Tracer *tracer, const Local *parameter, bool is_cut_off) {
    const char *name = parameter->name ? parameter->name : "argument";
    if (is_cut_off)
        return value_lost(tracer, parameter->type.integer, FORMULA_ZERO);
    if (parameter->type.kind == KIND_AGGREGATE)
        return memory_copy(tracer,
                           address_start(tracer, object_new(tracer, (Object){name, .is_outside = true})));
    return parameter->type.kind == KIND_OTHER ? value_lost(tracer, TYPE_ANY, FORMULA_ZERO)
                                              : input_new(tracer, parameter->type.integer, name, false, 0);
}

// False if the steps ran out.
static bool run_root(Tracer *tracer, Function *function, bool is_cut_off) {
    Call call = {.size = SIZE_WHOLE};
    tracer->path = ALWAYS;
    tracer->steps_floor = figure_max(tracer->steps_left - MAX_ROOT_STEPS, 0);
    tracer->first_check = tracer->checks.count;
    tracer->first_test = tracer->unseen_tests.count;
    tracer->root = function->symbol->number;
    tracer->upsets.count = tracer->journal.count = 0;
    // One root's writes are not another's past.
    for (; tracer->objects.count; tracer->objects.count--)
        tracer->symbols[(*LAST(&tracer->objects))->number].object->newest = NULL;
    for (; tracer->called.count; tracer->called.count--)
        tracer->symbols[(*LAST(&tracer->called))->number].idle_calls = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Formula argument = argument_for(tracer, &function->parameters.items[i].variable, is_cut_off);
        PUSH(tracer->arena, &call.arguments, argument);
    }
    if (function->blocks.count && !tracer_is_spent(tracer))
        memory_expose(tracer, call_follow(tracer, function, &call));
    return !tracer_is_spent(tracer);
}

static bool adds_nothing(const Tracer *tracer, Formula figure) {
    const Term term = tracer_term(tracer, figure);
    return figure == FORMULA_ONE || term.traits & HAS_LOST || term.op == OP_INPUT ||
           (operation_arity(term.op) == 1 && adds_nothing(tracer, term.operands[0]));
}

// Whether a root makes the same launch with inputs where this one, in a call of that root, has lost values.
static bool is_covered(Tracer *tracer, const Sighting *own) {
    bool has_lost = false;
    for (size_t i = TOLD_GRID; i < TOLD_KERNEL; i++)
        has_lost |= formula_has(&tracer->pool, own->told[i], HAS_LOST);
    for (size_t i = 0;
         has_lost && own->is_instance && !tracer_is_spent(tracer) && i < tracer->sightings.count; i++) {
        tracer->steps_left -= i % 32 == 0;
        const Sighting *other = &tracer->sightings.items[i];
        bool covers = !other->is_instance && other->told[TOLD_SITE] == own->told[TOLD_SITE];
        for (size_t j = TOLD_GRID; covers && j < TOLD_COUNT; j++)
            covers = other->told[j] == own->told[j] || adds_nothing(tracer, own->told[j]);
        if (covers)
            return true;
    }
    return false;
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
    for (size_t i = 0; i < tracer->sightings.count; i++) {
        const Sighting *sighting = &tracer->sightings.items[i];
        const Range site = tracer_term(tracer, sighting->told[TOLD_SITE]).range;
        const size_t count = launches.count;
        if (!range_within(site, (Range){1, (Wide)sites->count}) || is_covered(tracer, sighting))
            continue;
        if (!tracer_is_spent(tracer))
            sighting_finish(tracer, sighting, sites->items[site.low - 1], arena, &launches);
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
    Survey *surveys = survey_program(scratch, program);
    Tracer tracer = {scratch,
                     program,
                     surveys,
                     NEW(scratch, SymbolState, count),
                     .pool = pool_new(scratch),
                     .steps_left = MAX_STEPS,
                     .time = 1,
                     .known.arena = scratch,
                     .tags.arena = scratch};
    tracer.conditions = conditions_new(&tracer.pool, &tracer.steps_left);
    bool *is_seen = NEW(scratch, bool, count);
    bool *is_unfinished = NEW(scratch, bool, sites->count);
    for (size_t i = 0; i < count; i++)
        if (tracer.surveys[i].describes && program->symbols.items[i]->function)
            run_root(&tracer, program->symbols.items[i]->function, false);
    survey_facts(scratch, program, surveys);
    for (size_t i = 0; i < count + tracer.cut_off.count; i++) {
        Symbol *symbol = i < count ? program->symbols.items[i] : tracer.cut_off.items[i - count];
        const Survey *survey = &tracer.surveys[symbol->number];
        if (symbol->function && survey->matters && (survey->is_root || i >= count) &&
            !run_root(&tracer, symbol->function, i >= count)) {
            sites_mark(&tracer, symbol, is_seen, is_unfinished, sites->count);
            tracer.may_miss_attributes = true;
        }
    }
    *launches = finish_all(&tracer, arena, sites, is_unfinished);
    return tracer.is_understood;
}
