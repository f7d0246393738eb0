#include "report/entry_wording.h"

#include <inttypes.h>
#include <jansson.h>

#include "manifest/pattern.h"
#include "util/text.h"

// Past this length a message names the kernel's template.
enum { LONGEST_NAME = 400 };

// A JSON string is a YAML string too.
const char *wording_of_entry_name(Arena *arena, const char *name, const KernelResult *kernel) {
    Text escaped = {.arena = arena};
    for (const char *at = name; *at; at++)
        text_printf(&escaped, "%s%c", *at == '*' ? "\\" : "", *at);
    Pattern pattern;
    Error ignored;
    const NameParts parts = name_parts_of(arena, kernel->name, kernel->symbol);
    const bool matches = pattern_parse(arena, text_string(&escaped), (Place){0}, &pattern, &ignored) &&
                         pattern_match(arena, &pattern, &parts, NULL);
    json_t *value = json_string(string_as_utf8(arena, matches ? text_string(&escaped) : kernel->symbol));
    Text text = {.arena = arena};
    FILE *out = text_open_stream(&text);
    json_dumpf(value, out, JSON_ENCODE_ANY);
    fclose(out);
    json_decref(value);
    return text_string(&text);
}

static void add_dims(Text *text, FigureGroup group, Dim3 dims) {
    const int64_t *axis = dims.axis;
    text_add_item(text, ", ", figure_group_names[group]);
    text_add(text, ": ");
    if (axis[1] == 1 && axis[2] == 1)
        text_printf(text, "%" PRId64, axis[0]);
    else
        text_printf(text, "[%" PRId64 ", %" PRId64 ", %" PRId64 "]", axis[0], axis[1], axis[2]);
}

static Dim3 filled(Dim3 dims, Dim3 example) {
    for (size_t i = 0; i < AXES; i++)
        dims.axis[i] = dims.axis[i] == UNKNOWN ? example.axis[i] : dims.axis[i];
    return dims;
}

// A block smaller than one in the source would make the entry a stale one.
static Dim3 example_block(const KernelResult *kernel, Dim3 block) {
    Dim3 largest = DIM3_NONE;
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *other = &kernel->launches.items[i];
        if (other->verdict != VERDICT_FAILS && dim3_volume(other->launch.config.block) > dim3_volume(largest))
            largest = other->launch.config.block;
    }
    if (dim3_is_set(kernel->needs.required_block))
        return filled(block, kernel->needs.required_block);
    if (dim3_is_set(largest) && dim3_equals(block, DIM3_UNKNOWN))
        return largest;
    const int64_t threads = figure_max(dim3_volume(largest), figure_min(kernel->max_threads, WARP_THREADS));
    return filled(block, (Dim3){{figure_max(threads / figure_max(dim3_least_volume(block), 1), 1), 1, 1}});
}

const char *wording_of_entry(Arena *arena, const KernelResult *kernel, const LaunchResult *result) {
    static const Dim3 one = {{1, 1, 1}};
    const LaunchConfig *config = &result->launch.config;
    const Needs *needs = &kernel->needs;
    if (!launch_groups_to_state(result) || kernel->max_threads == UNKNOWN)
        return "";
    const bool is_stated = origins[result->launch.origin].is_stated;
    uint32_t groups = !is_stated && dim3_is_known(config->block) ? 1U << GROUP_BLOCK : 0;
    groups |= launch_groups_to_state(result);
    // A new entry is laid over each launch that could have its figures, so it states what any of them lacks.
    for (size_t i = 0; !is_stated && i < kernel->launches.count; i++)
        if (kernel->launches.items[i].outcome == OUTCOME_UNCHECKED)
            groups |= launch_groups_to_state(&kernel->launches.items[i]);
    const Dim3 cluster = dim3_is_set(needs->cluster_dims)          ? needs->cluster_dims
                         : dim3_equals(config->cluster, DIM3_NONE) ? one
                                                                   : filled(config->cluster, one);
    const char *name = strlen(kernel->name) > LONGEST_NAME
                           ? name_parts_of(arena, kernel->name, kernel->symbol).bare
                           : kernel->name;
    Text text = {.arena = arena};
    if (!is_stated)
        text_printf(&text, "name: %s", string_printable(arena, wording_of_entry_name(arena, name, kernel)));
    if (groups & 1U << GROUP_BLOCK)
        add_dims(&text, GROUP_BLOCK, example_block(kernel, config->block));
    if (groups & 1U << GROUP_GRID)
        add_dims(&text, GROUP_GRID, filled(config->grid, needs->grid_counts_clusters ? one : cluster));
    if (groups & 1U << GROUP_SMEM)
        text_add_item(&text, ", ",
                      string_printf(arena, "dynamic_smem: %" PRId64, figure_or_zero(config->dynamic_smem)));
    if (groups & 1U << GROUP_CLUSTER ||
        (result->launch.loss && needs->cluster_required && !dim3_is_set(needs->cluster_dims)))
        add_dims(&text, GROUP_CLUSTER, cluster);
    if (groups & 1U << GROUP_SMEM && launch_reasons(result) & REASON_BIT(LOSS_OTHER_FILE))
        text_add(&text, ", opt_in: true");
    return string_printf(arena,
                         is_stated ? "state this in the entry, with the program's own figures: %s"
                                   : "add this under 'kernels', with the program's own figures: {%s}",
                         text_string(&text));
}
