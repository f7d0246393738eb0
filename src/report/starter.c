#include "report/starter.h"

#include <inttypes.h>

#include "manifest/pattern.h"
#include "report/entry_wording.h"
#include "results/finding.h"
#include "util/map.h"
#include "util/text.h"

// The kernels that one entry would match.
typedef struct {
    const char *name;
    LIST(const KernelResult *) members;
    uint32_t wanted; // the set of FigureGroup that its entry must state; none if it needs no entry
    bool has_known_launch;
} Family;

typedef struct {
    Map by_name;
    LIST(Family *) all;
    const Map *unlisted;
} Families;

static const char *kernel_key(Arena *arena, const KernelResult *kernel) {
    return string_printf(arena, "%" PRId64 " %s %s", kernel->container, kernel->input, kernel->symbol);
}

// The set of FigureGroup that an entry must state to answer an `unlisted` finding. Inputs are the shorter
// cure for a launch that is only not proved.
static uint32_t groups_wanted(const Details *details) {
    if (details->kind == FOUND_INCOMPLETE)
        return details->launch->unbound.count ? 0 : launch_groups_to_state(details->launch);
    return 1U << GROUP_BLOCK | (details->kind == FOUND_NEVER_SEEN ? 1U << GROUP_GRID : 0);
}

// The kernels that the coverage in force finds wanting, each with the set of FigureGroup that it lacks.
static Map unlisted_kernels(Arena *arena, const Results *results) {
    Map unlisted = {.arena = arena};
    for (size_t i = 0; i < results->findings.count; i++) {
        const Details *details = results->findings.items[i].details;
        if (details && details->rule == RULE_UNLISTED && details->kernel && !details->kernel->is_listed)
            *MAP_OBTAIN(&unlisted, kernel_key(arena, details->kernel), uint32_t) |= groups_wanted(details);
    }
    for (size_t i = 0; i < results->kernels.count; i++)
        if (results->kernels.items[i].is_summed)
            *MAP_OBTAIN(&unlisted, kernel_key(arena, &results->kernels.items[i]), uint32_t) |= 1U
                                                                                               << GROUP_BLOCK;
    return unlisted;
}

static void join(Arena *arena, Families *families, const char *name, const KernelResult *kernel) {
    Family *family = MAP_OBTAIN(&families->by_name, name, Family);
    if (!family->name)
        PUSH(arena, &families->all, family);
    family->name = name;
    const uint32_t *wanted = map_get(families->unlisted, kernel_key(arena, kernel));
    family->wanted |= wanted ? *wanted : 0;
    family->has_known_launch |= kernel_has_known_block(kernel);
    PUSH(arena, &family->members, kernel);
}

// Every member must have code for a target, or the entry would give `no-image` there.
static const char *only_list(Arena *arena, const Family *family, const Strings *targets) {
    Map copies = {.arena = arena};
    Map counts = {.arena = arena};
    size_t copy_count = 0;
    for (size_t i = 0; i < family->members.count; i++) {
        const KernelResult *kernel = family->members.items[i];
        const char *copy = kernel_key(arena, kernel);
        copy_count += map_add(&copies, copy);
        for (size_t j = 0; j < targets->count; j++) {
            ArchId target;
            ArchId built = {.number = (uint32_t)kernel->target_arch};
            if (kernel->arch)
                arch_id_parse(kernel->arch, &built);
            const bool runs = string_equals(targets->items[j], kernel->target) ||
                              (arch_id_parse(targets->items[j], &target) &&
                               arch_runs_cubin(target.number, built) == RUNS_YES);
            if (runs && map_add(&copies, string_printf(arena, "%s\n%s", targets->items[j], copy)))
                ++*MAP_OBTAIN(&counts, targets->items[j], size_t);
        }
    }
    Text list = {.arena = arena};
    size_t listed = 0;
    for (size_t j = 0; j < targets->count; j++) {
        if (*MAP_OBTAIN(&counts, targets->items[j], size_t) == copy_count) {
            text_add_item(&list, ", ", targets->items[j]);
            listed++;
        }
    }
    return listed == targets->count ? NULL : listed ? text_string(&list) : family->members.items[0]->target;
}

static void add_entry(Text *text, const Family *family, const Strings *targets) {
    int64_t least = INT64_MAX;
    int64_t instantiations = 0;

    Map names = {.arena = text->arena};
    for (size_t i = 0; i < family->members.count; i++) {
        const KernelResult *kernel = family->members.items[i];
        least = kernel->max_threads == UNKNOWN ? least : figure_min(least, kernel->max_threads);
        instantiations += map_add(&names, kernel->name);
    }
    const char *only = only_list(text->arena, family, targets);
    text_add(text, "  - name: ");
    text_add(text, wording_of_entry_name(text->arena, family->name, family->members.items[0]));
    text_add_char(text, '\n');
    for (FigureGroup group = 0; group < GROUP_COUNT; group++) {
        if (!(family->wanted >> group & 1))
            continue;
        text_printf(text, "    %s: runtime", figure_group_names[group]);
        if (group == GROUP_BLOCK && least != INT64_MAX)
            text_printf(text, " # the largest block is %" PRId64, least);
        if (group == GROUP_BLOCK && least != INT64_MAX && instantiations > 1)
            text_printf(text, ", for the tightest of %" PRId64 " instantiations", instantiations);
        text_add_char(text, '\n');
    }
    if (only)
        text_printf(text, "    only: [%s]\n", only);
}

// An entry for a whole template would replace the blocks that were read for some of its instantiations.
static void add_family(Text *text, const Family *family, const char *scope, const Strings *targets,
                       const Map *unlisted) {
    Arena *arena = text->arena;
    Families singles = {.by_name.arena = arena, .unlisted = unlisted};
    for (size_t i = 0; i < family->members.count; i++) {
        const KernelResult *kernel = family->members.items[i];
        join(arena, &singles,
             string_printf(arena, "%s%s", scope, family->has_known_launch ? kernel->name : family->name),
             kernel);
    }
    for (size_t i = 0; i < singles.all.count; i++)
        if (singles.all.items[i]->wanted)
            add_entry(text, singles.all.items[i], targets);
}

static int compare_versions(const void *left, const void *right) {
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

// As the manifest would have it, with any figures that its name does not give.
static const char *target_text(Arena *arena, const Gpu *gpu) {
    // A second target of one name has a number after it.
    const char *name = string_split(arena, gpu->name, "#").items[0];
    Gpu usual;
    Error ignored;
    if (!gpu_parse(arena, name, &usual, &ignored) ||
        (usual.sms == gpu->sms && usual.memory_bytes == gpu->memory_bytes))
        return name;
    return string_printf(arena, "{arch: %s%s%s}", name,
                         usual.sms == gpu->sms ? "" : string_printf(arena, ", sms: %" PRId64, gpu->sms),
                         usual.memory_bytes == gpu->memory_bytes
                             ? ""
                             : string_printf(arena, ", memory: %" PRId64 " MiB", gpu->memory_bytes >> 20));
}

// Gives their names: the user's own in their order, then those that were built.
static Strings add_targets(Text *text, const Starter *starter) {
    Arena *arena = text->arena;
    Strings names = {0};
    Strings written = {0};
    Strings built = {0};
    for (size_t i = 0; i < starter->target_count; i++) {
        PUSH(arena, &names, starter->targets[i].name);
        PUSH(arena, &written, target_text(arena, &starter->targets[i]));
    }
    for (size_t i = 0; i < starter->results->kernels.count; i++) {
        const char *target = starter->results->kernels.items[i].target;
        if (target && !strings_contain(&names, target) && !strings_contain(&built, target))
            PUSH(arena, &built, target);
    }
    SORT(&built, compare_versions);
    PUSH_ALL(arena, &names, built);
    PUSH_ALL(arena, &written, built);
    text_printf(text, "targets: [%s]\n", strings_join(arena, written, ", "));
    return names;
}

static void add_entries(Text *text, const Results *results, const Strings *targets) {
    Arena *arena = text->arena;
    const Map unlisted = unlisted_kernels(arena, results);
    Families families = {.by_name.arena = arena, .unlisted = &unlisted};
    Map scoped_names = {.arena = arena};
    Text entries = {.arena = arena};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        const NameParts parts = name_parts_of(arena, kernel->name, kernel->symbol);
        if (parts.base != parts.bare)
            map_add(&scoped_names, parts.base);
        if (kernel->target && !kernel->ignored)
            join(arena, &families, parts.bare, kernel);
    }
    for (size_t i = 0; i < families.all.count; i++)
        if (families.all.items[i]->wanted)
            add_family(&entries, families.all.items[i],
                       map_get(&scoped_names, families.all.items[i]->name) ? "::" : "", targets, &unlisted);
    if (entries.length)
        text_printf(text,
                    "# Replace each 'runtime' with what the program uses, to have it checked.\nkernels:\n%s",
                    text_string(&entries));
    else
        text_add(text, "kernels: [] # no kernel needs an entry\n");
}

const char *starter_text(Arena *arena, const Starter *starter) {
    Text text = {.arena = arena};
    if (starter->manifest)
        text_printf(&text, "# What to add to %s: see nvcc-guard(5).\n",
                    string_printable(arena, starter->manifest));
    else
        text_add(&text, "# How this project's kernels are launched: see nvcc-guard(5).\n");
    text_add(&text, "version: 1\n");
    const Strings targets = add_targets(&text, starter);
    if (starter->coverage)
        text_printf(&text, "coverage: %s\n", starter->coverage);
    starter_add_inputs(&text, starter->results);
    add_entries(&text, starter->results, &targets);
    return text_string(&text);
}
