#include "trace/audit.h"

#include "kernel/name.h"
#include "launch/formulas.h"
#include "trace/address.h"
#include "trace/name.h"
#include "util/text.h"

typedef struct {
    const Symbol *kernel; // NULL if it is not known
    Loss loss;
} Gap;

struct Audit {
    LIST(Gap) gaps;
    NumberMap raw_launches; // the set of their places
    bool *is_lost;          // by symbol: a kernel or a holder of kernels that has its gaps
    bool *is_walked;        // by symbol: a function that has been given up
    bool *is_site_lost;
    const Symbol *receiver; // the function that is being handed its arguments, or NULL
};

struct Audit *audit_new(Arena *arena, size_t symbol_count, size_t site_count) {
    return COPY(arena, (&(struct Audit){.raw_launches = {.arena = arena},
                                        NEW(arena, bool, symbol_count),
                                        NEW(arena, bool, symbol_count),
                                        NEW(arena, bool, site_count)}));
}

// CUB compiles several tunings of its kernels and picks one by the device, so they are never judged.
static bool is_cubs_or_thrusts(Arena *arena, const char *symbol) {
    const char *name = name_demangle(arena, symbol);
    return string_starts_with(name, "cub::") || string_starts_with(name, "thrust::");
}

static void lose_kernels(Tracer *tracer, Symbol *first, Loss loss) {
    Symbols due = {0};
    for (PUSH(tracer->arena, &due, first); due.count;) {
        const Symbol *symbol = symbol_resolve(due.items[--due.count]);
        const Usage *usage = &tracer->usages[symbol->number];
        if (!usage->holds_kernel || tracer->audit->is_lost[symbol->number])
            continue;
        tracer->audit->is_lost[symbol->number] = true;
        PUSH_ALL(tracer->arena, &due, symbol->referents);
        if (usage->kernel && !is_cubs_or_thrusts(tracer->arena, usage->kernel))
            PUSH(tracer->arena, &tracer->audit->gaps, (Gap){symbol, loss});
    }
}

void audit_lose_kernels(Tracer *tracer, Symbol *symbol, LossReason reason) {
    const Usage *usage = &tracer->usages[symbol->number];
    // A dot marks a name that the compiler made up.
    const Symbol *named = usage->kernel || strchr(symbol->name, '.') ? tracer->audit->receiver : symbol;
    if (usage->holds_kernel && !tracer->audit->is_lost[symbol->number])
        lose_kernels(tracer, symbol,
                     (Loss){reason, tracer->line.place, named ? symbol_name(tracer, named) : NULL});
}

void audit_set_receiver(Tracer *tracer, const Symbol *callee) {
    tracer->audit->receiver = callee && !string_starts_with(callee->name, HOOK_PREFIX) ? callee : NULL;
}

bool audit_has_lost(const Tracer *tracer, const Symbol *kernel) {
    return tracer->audit->is_lost[kernel->number];
}

static void add_raw_launch(Tracer *tracer, const Symbol *callee, Place place) {
    if (place.file &&
        !(*number_map_slot(&tracer->audit->raw_launches, (uintptr_t)place.file, place.line, 0))++)
        PUSH(tracer->arena, &tracer->audit->gaps, (Gap){NULL, {LOSS_UNREAD, place, callee->name}});
}

void audit_raw_launch(Tracer *tracer, const Symbol *callee) {
    add_raw_launch(tracer, callee, tracer->own_line.place);
}

static void lose_site(Tracer *tracer, size_t site) {
    if (!tracer->audit->is_site_lost[site - 1])
        PUSH(tracer->arena, &tracer->audit->gaps,
             (Gap){NULL, {LOSS_TOO_LARGE, .place = tracer->map->sites.items[site - 1]}});
    tracer->audit->is_site_lost[site - 1] = true;
}

void audit_lose_launch(Tracer *tracer, size_t site, Formula kernel) {
    NumberMap seen = {.arena = tracer->arena};
    FormulaList due = {0};
    lose_site(tracer, site);
    for (PUSH(tracer->arena, &due, kernel); due.count;) {
        const Formula arm = due.items[--due.count];
        const Term term = tracer_term(tracer, arm);
        if (symbol_in(tracer, arm))
            lose_kernels(tracer, symbol_in(tracer, arm),
                         (Loss){LOSS_TOO_LARGE, .place = tracer->map->sites.items[site - 1]});
        for (size_t i = 1; term.op == OP_IF && i < operation_arity(OP_IF); i++)
            if (!(*number_map_slot(&seen, term.operands[i], 0, 0))++)
                PUSH(tracer->arena, &due, term.operands[i]);
    }
}

// The site that the instruction tells the probe of, or 0.
static size_t site_of(const Tracer *tracer, const Instruction *instruction) {
    const Symbol *callee = instruction_callee(instruction);
    const Wide site =
        callee && instruction->count > CALL_ARGUMENTS && string_starts_with(callee->name, PROBE_PREFIX)
            ? instruction->operands[CALL_ARGUMENTS].number
            : 0;
    return site > 0 && site <= (Wide)tracer->map->sites.count ? (size_t)site : 0;
}

// What a function leads to: the sites, and each symbol that matters with the line that names it.
typedef struct {
    Symbol *symbol;
    Place place;
} Mention;

typedef struct {
    Arena *arena;

    LIST(size_t) sites;
    LIST(Mention) mentions;
} Reach;

static void mention(const Tracer *tracer, Reach *reach, Operand operand, Place place) {
    if (operand.symbol && tracer->usages[symbol_resolve(operand.symbol)->number].matters)
        PUSH(reach->arena, &reach->mentions, (Mention){symbol_resolve(operand.symbol), place});
}

static void reach_block(const Tracer *tracer, Reach *reach, const Block *block) {
    Place place = {0};
    for (size_t i = 0; i < block->instructions.count; i++) {
        const Instruction *instruction = &block->instructions.items[i];
        place = tracer_line_of(tracer, instruction->line).place;
        if (site_of(tracer, instruction))
            PUSH(reach->arena, &reach->sites, site_of(tracer, instruction));
        for (size_t j = 0; j < instruction->count; j++)
            mention(tracer, reach, instruction->operands[j], place);
    }
    mention(tracer, reach, block->operand, place);
    for (size_t i = 0; i < block->phis.count; i++)
        mention(tracer, reach, block->phis.items[i].value, place);
}

// `is_seen` has the functions to pass over, by symbol, and gains the rest.
static Reach reach_from(const Tracer *tracer, Arena *arena, Symbol *first, bool *is_seen) {
    Reach reach = {.arena = arena};
    PUSH(arena, &reach.mentions, (Mention){.symbol = first});
    for (size_t i = 0; i < reach.mentions.count; i++) {
        const Symbol *symbol = reach.mentions.items[i].symbol;
        for (size_t j = 0; symbol->function && !is_seen[symbol->number] && j < symbol->function->blocks.count;
             j++)
            reach_block(tracer, &reach, symbol->function->blocks.items[j]);
        is_seen[symbol->number] = true;
    }
    return reach;
}

void audit_lose_function(Tracer *tracer, Symbol *function) {
    const Reach reach = reach_from(tracer, tracer->arena, function, tracer->audit->is_walked);
    for (size_t i = 0; i < reach.sites.count; i++)
        lose_site(tracer, reach.sites.items[i]);
    for (size_t i = 1; i < reach.mentions.count; i++) {
        const Mention *own = &reach.mentions.items[i];
        lose_kernels(tracer, own->symbol, (Loss){LOSS_TOO_LARGE, .place = own->place});
        if (symbol_is_runtimes(tracer->program, own->symbol, RUNTIME_LAUNCHES))
            add_raw_launch(tracer, own->symbol, own->place);
    }
}

// The first site that a function which names the kernel may lead to; NULL if it may be launched out of sight.
static const Place *only_site_of(const Tracer *tracer, const Symbol *kernel) {
    const Symbols users = tracer->usages[kernel->number].users;
    Symbol *launcher = NULL;
    if (kernel->is_exported || kernel->is_replaceable || kernel->is_in_data || !kernel->function)
        return NULL;
    for (size_t i = 0; i < users.count; i++) {
        const Usage *usage = &tracer->usages[users.items[i]->number];
        if (!usage->leads_to_launch && !usage->describes)
            return NULL;
        launcher = usage->leads_to_launch ? users.items[i] : launcher;
    }
    Arena *scratch = arena_new();
    const Reach reach =
        launcher ? reach_from(tracer, scratch, launcher, NEW(scratch, bool, tracer->program->symbols.count))
                 : (Reach){0};
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < reach.sites.count; i++)
        first = reach.sites.items[i] < first ? reach.sites.items[i] : first;
    arena_free(scratch);
    return first == SIZE_MAX ? NULL : &tracer->map->sites.items[first - 1];
}

static const Formulas *never_made(Arena *arena) {
    Pool pool = pool_new(arena);
    Formulas formulas = {0};
    formulas_of_config(&pool, launch_config_default(), formulas.figures);
    formulas.figures[FIGURE_WHEN] = FORMULA_ZERO;
    formulas.terms = pool.terms;
    return COPY(arena, &formulas);
}

static void add_ruled_out(const Tracer *tracer, Arena *arena, Launches *launches) {
    Map launched = {.arena = tracer->arena};
    for (size_t i = 0; i < launches->count; i++)
        if (launches->items[i].symbol)
            map_add(&launched, launches->items[i].symbol);
    const Formulas *formulas = NULL;
    for (size_t i = 0; i < tracer->program->symbols.count; i++) {
        const char *kernel = tracer->usages[i].kernel;
        const Place *place = kernel && !map_get(&launched, kernel)
                                 ? only_site_of(tracer, tracer->program->symbols.items[i])
                                 : NULL;
        if (!place)
            continue;
        formulas = formulas ? formulas : never_made(arena);
        PUSH(arena, launches,
             (Launch){ORIGIN_SOURCE, *place, string_copy(arena, kernel), .config = launch_config_default(),
                      .formulas = formulas});
    }
}

// Code of the toolkit's may be all that leads to a gap. Then the source's first launch, or its first line,
// stands in.
static Place place_of(const Tracer *tracer, const Gap *gap) {
    Place place =
        gap->loss.place.file || !tracer->map->sites.count ? gap->loss.place : tracer->map->sites.items[0];
    for (size_t i = 0; !place.file && i < tracer->map->lines.count; i++)
        place = tracer->map->lines.items[i].is_system ? place : tracer->map->lines.items[i].place;
    return place;
}

void audit_finish(Tracer *tracer, Arena *arena, Launches *launches) {
    for (size_t i = 0; i < tracer->program->symbols.count; i++) {
        Symbol *symbol = tracer->program->symbols.items[i];
        if (!symbol->referents.count || !tracer->usages[i].holds_kernel ||
            !(symbol->is_exported || symbol->is_replaceable))
            continue;
        const uint32_t *line = map_get(&tracer->map->variables, symbol_name(tracer, symbol));
        tracer->line = tracer_line_of(tracer, line ? *line : 0);
        audit_lose_kernels(tracer, symbol, LOSS_KERNEL_ESCAPED);
    }
    for (size_t i = 0; i < tracer->audit->gaps.count; i++) {
        const Gap *gap = &tracer->audit->gaps.items[i];
        const Loss loss = {gap->loss.reason, place_of(tracer, gap),
                           gap->loss.detail ? string_copy(arena, gap->loss.detail) : NULL};
        const LaunchConfig unknown = {DIM3_UNKNOWN, DIM3_UNKNOWN, DIM3_NONE, UNKNOWN,
                                      .opt_in_bytes = UNKNOWN};
        const char *symbol =
            gap->kernel ? string_copy(arena, tracer->usages[gap->kernel->number].kernel) : NULL;
        PUSH(arena, launches,
             (Launch){ORIGIN_SOURCE, loss.place, symbol, .config = unknown, .loss = COPY(arena, &loss)});
    }
    add_ruled_out(tracer, arena, launches);
}
