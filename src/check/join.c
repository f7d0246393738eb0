// The linker binds a launch to the one kernel of that symbol with external linkage, but saved results do not
// say what was linked with what. So the join is made only where it cannot be wrong:
//
//     one source defines the kernel    the launch is judged on it
//     several do                       each of them gains a lost launch
//     none does                        the launch is listed by itself, as unchecked
//
// One source's kernel is often there more than once: before and after the device link, and in built files
// beside the saved results. Only the best of those copies take the launch.
#include "check/join.h"

#include <inttypes.h>

#include "check/other_attributes.h"
#include "check/plan.h"
#include "check/selection.h"
#include "util/text.h"

typedef enum { COPY_NONE, COPY_UNLINKED, COPY_BARE, COPY_FINAL } CopyRank;

// All that is known of one symbol.
typedef struct {
    Launches launches;
    Launches attributes; // the records of what each file sets on it
    CopyRank best;
    const char *home; // what tells apart the first of the best copies
    Strings sources;  // those that are known to define it
    bool has_several_homes;
} Symbol;

// False if an equal launch is there. Launches are kept by their place, so that few are compared.
static bool add_if_new(LaunchIndex *by_place, const Launch *launch) {
    const char *key = place_line_key(by_place->arena, launch->symbol, launch->place);
    return launches_add(by_place->arena, MAP_OBTAIN(by_place, key, Launches), *launch);
}

void join_add_launch(Join *join, const Policy *policy, Launch launch) {
    join->by_place.arena = join->by_symbol.arena = join->arena;
    if (add_if_new(&join->by_place, &launch))
        PUSH(join->arena, &join->pending, (PendingLaunch){launch, policy});
    if (launch.symbol)
        launches_add(join->arena, &MAP_OBTAIN(&join->by_symbol, launch.symbol, Symbol)->launches, launch);
}

void join_add_attributes(Join *join, Launches records) {
    join->by_symbol.arena = join->arena;
    for (size_t i = 0; i < records.count; i++) {
        if (!records.items[i].symbol || !records.items[i].source)
            continue;
        Symbol *symbol = MAP_OBTAIN(&join->by_symbol, records.items[i].symbol, Symbol);
        PUSH(join->arena, &symbol->attributes, records.items[i]);
    }
}

void join_add_sources(Join *join, Sources sources) {
    join->read_sources.arena = join->arena;
    for (size_t i = 0; i < sources.count; i++)
        if (sources.items[i].status == READING_DONE)
            map_add(&join->read_sources, sources.items[i].file);
}

Launches launches_without_kernel(Arena *arena, const Results *saved) {
    Launches launches = {0};
    for (size_t i = 0; i < saved->without_kernel.count; i++)
        PUSH(arena, &launches, saved->without_kernel.items[i].launch);
    // Early releases kept them only among all the others, and code for LTO does not tell them apart.
    if (saved->sources.count || !saved->inferred.count ||
        (saved->kernels.count && saved->kernels.items[0].lto))
        return launches;
    Map own = {.arena = arena_new()};
    for (size_t i = 0; i < saved->kernels.count; i++)
        map_add(&own, saved->kernels.items[i].symbol);
    for (size_t i = 0; i < saved->inferred.count; i++)
        if (!saved->inferred.items[i].symbol || !map_get(&own, saved->inferred.items[i].symbol))
            PUSH(arena, &launches, saved->inferred.items[i]);
    arena_free(own.arena);
    return launches;
}

void join_add_saved_launches(Join *join, const Policy *policy, const Results *saved) {
    const Launches launches = launches_without_kernel(join->arena, saved);
    for (size_t i = 0; i < launches.count; i++)
        join_add_launch(join, policy, launches.items[i]);
    join_add_attributes(join, saved->attributes);
    join_add_sources(join, saved->sources);
}

Definition definition_of_saved(const KernelResult *kernel) {
    return (Definition){kernel->symbol,
                        kernel->source,
                        kernel->input,
                        kernel->container,
                        kernel->basis,
                        .is_internal = kernel->is_internal,
                        .is_name_only = kernel->lto && kernel->needs.registers == UNKNOWN};
}

static Definition definition_in(const Module *module, const Image *image, const Kernel *kernel,
                                bool is_bare) {
    return (Definition){kernel->symbol,
                        module->source,
                        module->input,
                        module->index,
                        image->basis,
                        kernel->is_internal,
                        image->kind == IMAGE_LTO,
                        is_bare && !module->source};
}

static CopyRank rank_of(Definition definition) {
    return definition.basis == BASIS_LOWER_BOUND ? COPY_UNLINKED
           : definition.is_bare                  ? COPY_BARE
                                                 : COPY_FINAL;
}

static Symbol *symbol_of(const Join *join, Definition definition) {
    return definition.is_internal || definition.is_name_only ? NULL
                                                             : map_get(&join->by_symbol, definition.symbol);
}

void join_add_kernel(Join *join, Definition definition) {
    Symbol *symbol = symbol_of(join, definition);
    if (!symbol)
        return;
    const CopyRank rank = rank_of(definition);
    const char *home = definition.source ? definition.source
                                         : string_printf(join->arena, "%s\n%" PRId64, definition.input,
                                                         definition.container);
    if (rank > symbol->best) {
        symbol->best = rank;
        symbol->home = home;
        symbol->has_several_homes = false;
    }
    symbol->has_several_homes |= rank == symbol->best && !string_equals(home, symbol->home);
    // Which they are matters only to the records.
    if (definition.source && (symbol->sources.count < 2 || symbol->attributes.count) &&
        !strings_contain(&symbol->sources, definition.source))
        PUSH(join->arena, &symbol->sources, definition.source);
}

void join_add_module(Join *join, Judge *judge, ModuleToJudge *item, bool is_bare) {
    if (!join->by_symbol.table)
        return;
    // A module with nothing but PTX has no kernels until its images are chosen.
    Arena *scratch = arena_new();
    selection_choose(scratch, judge, item->policy, &item->module);
    arena_free(scratch);
    for (size_t i = 0; i < item->module.images.count; i++) {
        const Image *image = &item->module.images.items[i];
        for (size_t j = 0; j < image->kernels.count; j++)
            join_add_kernel(join, definition_in(&item->module, image, &image->kernels.items[j], is_bare));
    }
}

// Where several sources define the kernel, they may be of different programs, and nothing says which of them
// another file's opt-in is for.
static Launch with_attributes(const Join *join, const Symbol *symbol, const Needs *needs, Launch launch) {
    if (!symbol->has_several_homes && symbol->sources.count < 2)
        return launch_with_other_attributes(join->arena, launch, needs, symbol->attributes);
    for (size_t i = 0; i < symbol->attributes.count; i++)
        if (!strings_contain(&symbol->sources, symbol->attributes.items[i].source))
            return launch_with_unknown_attributes(join->arena, launch, needs);
    return launch;
}

Launch join_attributes(const Join *join, Definition definition, const Needs *needs, Launch launch) {
    const Symbol *symbol = symbol_of(join, definition);
    return symbol ? with_attributes(join, symbol, needs, launch) : launch;
}

static Launch as_joined(const Join *join, const Symbol *symbol, const Needs *needs, const Launch *made) {
    if (symbol->has_several_homes || symbol->sources.count > 1)
        return launch_lost(join->arena, made->symbol, (Loss){LOSS_SEVERAL_KERNELS, .place = made->place});
    const Launch launch = with_attributes(join, symbol, needs, *made);
    return symbol->sources.count && map_get(&join->read_sources, symbol->sources.items[0])
               ? launch
               : launch_with_unknown_attributes(join->arena, launch, needs);
}

Launches join_launches_of(Join *join, Definition definition, const Needs *needs, Launches known) {
    const Symbol *symbol = symbol_of(join, definition);
    Launches launches = {0};
    if (!symbol || rank_of(definition) != symbol->best)
        return launches;
    LaunchIndex by_place = {.arena = arena_new()};
    for (size_t i = 0; i < known.count; i++) {
        Launch launch = known.items[i];
        launch.symbol = definition.symbol;
        add_if_new(&by_place, &launch);
    }
    for (size_t i = 0; i < symbol->launches.count; i++) {
        const Launch *made = &symbol->launches.items[i];
        // A link has joined its own objects already, and an early release did so with no doubts.
        if (!add_if_new(&by_place, made))
            continue;
        const Launch launch = as_joined(join, symbol, needs, made);
        if (launches_equal(&launch, made) || add_if_new(&by_place, &launch))
            PUSH(join->arena, &launches, launch);
    }
    arena_free(by_place.arena);
    return launches;
}

Strings join_into_module(Join *join, ModuleToJudge *item, bool is_bare) {
    Strings gained = {0};
    Map done = {.arena = join->arena};
    item->launches.arena = join->arena;
    for (size_t i = 0; join->by_symbol.table && i < item->module.images.count; i++) {
        const Image *image = &item->module.images.items[i];
        for (size_t j = 0; j < image->kernels.count; j++) {
            const Kernel *kernel = &image->kernels.items[j];
            const Definition definition = definition_in(&item->module, image, kernel, is_bare);
            if (!symbol_of(join, definition) || !map_add(&done, kernel->symbol))
                continue;
            Launches *own = MAP_OBTAIN(&item->launches, kernel->symbol, Launches);
            const Launches joined = join_launches_of(join, definition, &kernel->needs, *own);
            Launches all = {0};
            for (size_t k = 0; k < own->count; k++)
                PUSH(join->arena, &all, join_attributes(join, definition, &kernel->needs, own->items[k]));
            PUSH_ALL(join->arena, &all, joined);
            *own = all;
            if (joined.count)
                PUSH(join->arena, &gained, kernel->symbol);
        }
    }
    return gained;
}

Launch join_skipped_launch(Arena *arena, const char *symbol, const char *file) {
    return launch_lost(arena, symbol, (Loss){LOSS_FILE_SKIPPED, .place.file = file});
}

void join_doubt_skipped(Arena *arena, ModuleToJudge *item, Strings symbols) {
    const char *file = item->module.source ? item->module.source : item->module.input;
    for (size_t i = 0; i < symbols.count; i++)
        launch_index_add(&item->launches, join_skipped_launch(arena, symbols.items[i], file));
}

// A compile lists them all and objects to none, since the file with the kernel may be yet to come.
void join_finish(const Join *join, Judge *judge) {
    Arena *arena = judge->arena;
    for (size_t i = 0; i < join->pending.count; i++) {
        const Launch *launch = &join->pending.items[i].launch;
        const Policy *policy = join->pending.items[i].policy;
        const Symbol *symbol = launch->symbol ? map_get(&join->by_symbol, launch->symbol) : NULL;
        if (symbol && (symbol->best || (!judge->in_compile && plan_ignores(arena, policy, launch->symbol))))
            continue;
        const Loss loss = {symbol ? LOSS_NO_KERNEL : LOSS_UNKNOWN_KERNEL, .place = launch->place};
        PUSH(arena, &judge->results->without_kernel,
             launch_unchecked(arena, *launch, launch->loss && !symbol ? launch->loss : COPY(arena, &loss)));
        if (symbol && !judge->in_compile && policy->coverage == COVERAGE_COMPLETE)
            judge_add(judge, policy,
                      (Details){RULE_UNLISTED, FOUND_NO_KERNEL, WEIGHT_HEAVY, .place = launch->place,
                                .name = launch->symbol});
    }
}
