#include "trace/unreached.h"

#include "launch/formulas.h"
#include "trace/address.h"
#include "util/text.h"

void sites_mark(const Tracer *tracer, Symbol *root, bool *is_seen, bool *sites, size_t site_count) {
    Symbols due = {0};
    for (PUSH(tracer->arena, &due, root); due.count;) {
        const Symbol *symbol = due.items[--due.count];
        const Function *function = is_seen[symbol->number] ? NULL : symbol->function;
        is_seen[symbol->number] = true;
        for (size_t i = 0; function && i < function->blocks.count; i++)
            for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
                const Instruction *instruction = &function->blocks.items[i]->instructions.items[j];
                Symbol *callee = instruction_callee(instruction);
                const Operand *site = callee && instruction->count > CALL_ARGUMENTS
                                          ? &instruction->operands[CALL_ARGUMENTS]
                                          : NULL;
                if (site && string_starts_with(callee->name, PROBE_PREFIX) && site->number > 0 &&
                    site->number <= (Wide)site_count)
                    sites[site->number - 1] = true;
                else if (callee && tracer->usages[callee->number].leads_to_launch)
                    PUSH(tracer->arena, &due, callee);
            }
    }
}

// The first site that a function which names the kernel may lead to; NULL if it may be launched out of sight.
static const Place *only_site_of(Tracer *tracer, Symbol *kernel, const Places *sites) {
    const Symbols users = tracer->usages[kernel->number].users;
    Symbol *launcher = NULL;
    if (kernel->is_exported || kernel->is_replaceable || kernel->is_in_data ||
        address_of_symbol(tracer, kernel)->object->contents_escaped_at)
        return NULL;
    for (size_t i = 0; i < users.count; i++) {
        const Usage *usage = &tracer->usages[users.items[i]->number];
        if (!usage->leads_to_launch && !usage->describes)
            return NULL;
        launcher = usage->leads_to_launch ? users.items[i] : launcher;
    }
    Arena *scratch = arena_new();
    bool *marks = NEW(scratch, bool, sites->count);
    const Place *first = NULL;
    if (launcher)
        sites_mark(tracer, launcher, NEW(scratch, bool, tracer->program->symbols.count), marks, sites->count);
    for (size_t i = sites->count; i--;)
        first = marks[i] ? &sites->items[i] : first;
    arena_free(scratch);
    return first;
}

static const Formulas *never_made(Arena *arena) {
    Pool pool = pool_new(arena);
    Formulas formulas = {0};
    formulas_of_config(&pool, launch_config_default(), formulas.figures);
    formulas.figures[FIGURE_WHEN] = FORMULA_ZERO;
    formulas.terms = pool.terms;
    return COPY(arena, &formulas);
}

void launches_add_ruled_out(Tracer *tracer, const Places *sites, Arena *arena, Launches *launches) {
    Map launched = {.arena = tracer->arena};
    for (size_t i = 0; i < launches->count; i++) {
        if (!launches->items[i].symbol)
            return;
        map_add(&launched, launches->items[i].symbol);
    }
    const Formulas *formulas = NULL;
    for (size_t i = 0; i < tracer->program->symbols.count; i++) {
        const char *kernel = tracer->usages[i].kernel;
        const Place *place = kernel && !map_get(&launched, kernel)
                                 ? only_site_of(tracer, tracer->program->symbols.items[i], sites)
                                 : NULL;
        if (!place)
            continue;
        formulas = formulas ? formulas : never_made(arena);
        PUSH(arena, launches,
             (Launch){ORIGIN_SOURCE, *place, string_copy(arena, kernel), .config = launch_config_default(),
                      .formulas = formulas});
    }
}
