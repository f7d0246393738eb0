#include "report/starter.h"

#include <inttypes.h>
#include <jansson.h>

#include "gpu/occupancy.h"
#include "manifest/pattern.h"
#include "util/map.h"
#include "util/text.h"

// The kernels that one entry would match.
typedef struct {
    const char *name;
    LIST(const KernelResult *) members;
    bool needs_entry;
    bool has_known_launch;
} Family;

typedef struct {
    Map by_name;
    LIST(Family *) all;
} Families;

static bool needs_entry(const KernelResult *kernel) {
    return kernel_is_at_risk(arch_find((uint32_t)kernel->target_arch), &kernel->needs) &&
           !kernel_has_known_block(kernel);
}

static void join(Arena *arena, Families *families, const char *name, const KernelResult *kernel) {
    Family *family = MAP_OBTAIN(&families->by_name, name, Family);
    if (!family->name)
        PUSH(arena, &families->all, family);
    family->name = name;
    family->needs_entry |= needs_entry(kernel);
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
        const char *copy =
            string_printf(arena, "%" PRId64 " %s %s", kernel->container, kernel->input, kernel->symbol);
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

// A JSON string is a YAML string too.
static void write_name(const Report *report, const Family *family) {
    Text escaped = {.arena = report->arena};
    for (const char *at = family->name; *at; at++)
        text_printf(&escaped, "%s%c", *at == '*' ? "\\" : "", *at);
    Pattern pattern;
    Error ignored;
    const KernelResult *kernel = family->members.items[0];
    const NameParts parts = name_parts_of(report->arena, kernel->name, kernel->symbol);
    const bool matches =
        pattern_parse(report->arena, text_string(&escaped), (Place){0}, &pattern, &ignored) &&
        pattern_match(report->arena, &pattern, &parts, NULL);
    json_t *name =
        json_string(string_as_utf8(report->arena, matches ? text_string(&escaped) : kernel->symbol));
    json_dumpf(name, report->out, JSON_ENCODE_ANY);
    json_decref(name);
}

static void write_entry(const Report *report, const Family *family, const Strings *targets) {
    int64_t least = INT64_MAX;
    int64_t instantiations = 0;
    Map names = {.arena = report->arena};
    for (size_t i = 0; i < family->members.count; i++) {
        const KernelResult *kernel = family->members.items[i];
        least = kernel->max_threads == UNKNOWN ? least : figure_min(least, kernel->max_threads);
        instantiations += map_add(&names, kernel->name);
    }
    const char *only = only_list(report->arena, family, targets);
    fputs("  - name: ", report->out);
    write_name(report, family);
    fprintf(
        report->out, "\n    block: runtime # the largest block is %" PRId64 "%s\n", least,
        instantiations > 1
            ? string_printf(report->arena, ", for the tightest of %" PRId64 " instantiations", instantiations)
            : "");
    if (only)
        fprintf(report->out, "    only: [%s]\n", only);
}

// An entry for a whole template would replace the launches that were read for some of its instantiations.
static void write_family(const Report *report, const Family *family, const char *scope,
                         const Strings *targets) {
    Families singles = {.by_name.arena = report->arena};
    for (size_t i = 0; i < family->members.count; i++) {
        const KernelResult *kernel = family->members.items[i];
        join(report->arena, &singles,
             string_printf(report->arena, "%s%s", scope,
                           family->has_known_launch ? kernel->name : family->name),
             kernel);
    }
    for (size_t i = 0; i < singles.all.count; i++)
        if (singles.all.items[i]->needs_entry)
            write_entry(report, singles.all.items[i], targets);
}

static int compare_versions(const void *left, const void *right) {
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

void starter_write(const Report *report) {
    Arena *arena = report->arena;
    Families families = {.by_name.arena = arena};
    Map scoped_names = {.arena = arena};
    Strings targets = {0};
    for (size_t i = 0; i < report->results->kernels.count; i++) {
        const KernelResult *kernel = &report->results->kernels.items[i];
        const NameParts parts = name_parts_of(arena, kernel->name, kernel->symbol);
        if (parts.base != parts.bare)
            map_add(&scoped_names, parts.base);
        if (kernel->target && !strings_contain(&targets, kernel->target))
            PUSH(arena, &targets, kernel->target);
        if (kernel->target && !kernel->ignored)
            join(arena, &families, parts.bare, kernel);
    }
    SORT(&targets, compare_versions);
    fputs("# How this project's kernels are launched: see nvcc-guard(5).\n"
          "# Replace each 'runtime' with the block that the program uses, and nvcc-guard will check "
          "it.\nversion: 1\ntargets: [",
          report->out);
    fputs(strings_join(arena, targets, ", "), report->out);
    bool has_entries = false;
    for (size_t i = 0; i < families.all.count; i++)
        has_entries |= families.all.items[i]->needs_entry;
    fputs(has_entries ? "]\nkernels:\n" : "]\nkernels: [] # no kernel at risk lacks a launch\n", report->out);
    for (size_t i = 0; i < families.all.count; i++)
        if (families.all.items[i]->needs_entry)
            write_family(report, families.all.items[i],
                         map_get(&scoped_names, families.all.items[i]->name) ? "::" : "", &targets);
}
