#include "report/overview.h"

#include <math.h>

#include "gpu/arch.h"
#include "kernel/name.h"
#include "results/summary.h"
#include "util/map.h"
#include "util/text.h"

enum { NAMES_SHOWN = 3, NAME_WIDTH = 60 };

Severity overview_severity(const Finding *finding) {
    return finding->mode == MODE_WARN || finding->mode == MODE_OFF ? SEVERITY_WARNING : finding->severity;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *group_key(Arena *arena, const Finding *finding) {
    // The reason of `unlisted` has the kernel's own figures, and holds for any target.
    const bool is_unlisted = finding->rule == RULE_UNLISTED;
    const char *reason = is_unlisted ? NULL : finding->wording.reason;
    // What could not be checked for one kernel is seldom that kernel's doing.
    const char *family = !finding->kernel                  ? finding->wording.lines.items[0]
                         : finding->rule == RULE_UNCHECKED ? ""
                                                           : name_of_template(arena, finding->kernel);
    return string_printf(arena, "%d %d %u\n%s\n%s\n%s\n%s\n%s", finding->rule, finding->severity,
                         finding->place.line, or_empty(finding->place.file), or_empty(finding->label),
                         is_unlisted ? "" : or_empty(finding->target), family, or_empty(reason));
}

FindingGroups overview_groups(Arena *arena, const Results *results) {
    FindingGroups groups = {0};
    Map positions = {.arena = arena}; // 1 + the group's position
    Map repeats = {.arena = arena};
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding *finding = &results->findings.items[i];
        const char *key = group_key(arena, finding);
        // One kernel that fails with several alternatives of a launch is shown for each.
        size_t *repeat = MAP_OBTAIN(&repeats,
                                    string_printf(arena, "%s\n%s\n%s\n%s", key, or_empty(finding->symbol),
                                                  or_empty(finding->input), or_empty(finding->target)),
                                    size_t);
        size_t *position = MAP_OBTAIN(&positions, string_printf(arena, "%s\n%zu", key, (*repeat)++), size_t);
        if (*position && groups.items) {
            PUSH(arena, &groups.items[*position - 1].others, finding);
        } else {
            PUSH(arena, &groups, (FindingGroup){.first = finding});
            *position = groups.count;
        }
    }
    return groups;
}

const char *overview_others(ShortNames *short_names, const FindingGroup *group) {
    Arena *arena = short_names->arena;
    Map seen = {.arena = arena};
    Text names = {.arena = arena};
    Text places = {.arena = arena};
    int64_t count = 0;
    map_add(&seen, or_empty(group->first->kernel));
    for (size_t i = 0; i < group->others.count; i++) {
        const Finding *other = group->others.items[i];
        const char *place = string_equals(other->target, group->first->target) ? other->input : other->target;
        if (map_add(&seen, or_empty(other->kernel)) && ++count <= NAMES_SHOWN)
            text_add_item(
                &names, ", ",
                string_printf(arena, "'%s'", short_name(short_names, or_empty(other->kernel), NAME_WIDTH)));
        else if (place && places.length < NAME_WIDTH && map_add(&seen, place))
            text_add_item(&places, ", ", string_shorten(arena, place, NAME_WIDTH));
    }
    if (!count)
        return places.length ? string_printf(arena, "the same goes for %s", text_string(&places)) : NULL;
    return string_printf(
        arena, "the same goes for %s more %s%s (%s in all): %s%s", number_grouped(arena, count),
        group->first->rule == RULE_UNCHECKED ? "kernel" : "instantiation", plural(count),
        number_grouped(arena, count + 1), text_string(&names), count > NAMES_SHOWN ? ", ..." : "");
}

typedef struct {
    const KernelResult *kernel;
    double nearness;
} Ranked;

static double share(int64_t used, int64_t limit) {
    return used > 0 && limit > 0 ? (double)used / (double)limit : 0;
}

// The largest share of any limit that it takes. With no launch, that is at the largest block it might be
// given.
static double nearness_of(const KernelResult *kernel) {
    const Arch *arch = kernel->target_arch > 0 ? arch_find((uint32_t)kernel->target_arch) : NULL;
    const Needs *needs = &kernel->needs;
    double nearness = arch ? fmax(share(needs->static_smem, arch->smem_block_default),
                                  share(needs->stack, arch->max_local_thread))
                           : 0;
    bool has_block = false;
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        const int64_t fixed = figure_or_zero(needs->static_smem);
        has_block |= launch->max_registers != UNKNOWN;
        nearness = fmax(nearness, share(needs->registers, launch->max_registers));
        nearness = fmax(nearness, share(figure_add(fixed, launch->launch.config.dynamic_smem),
                                        figure_add(fixed, launch->max_dynamic_smem)));
    }
    if (arch && !has_block)
        nearness = fmax(nearness, share(figure_multiply(needs->registers, needs->launch_bounds > 0
                                                                              ? needs->launch_bounds
                                                                              : arch->max_threads_block),
                                        arch->regs_block));
    return nearness;
}

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    const int by_failure =
        (kernel_verdict(b->kernel) == VERDICT_FAILS) - (kernel_verdict(a->kernel) == VERDICT_FAILS);
    const int by_nearness = (a->nearness < b->nearness) - (a->nearness > b->nearness);
    return by_failure    ? by_failure
           : by_nearness ? by_nearness
                         : (a->kernel > b->kernel) - (a->kernel < b->kernel);
}

KernelOrder overview_kernels(Arena *arena, const Results *results) {
    LIST(Ranked) ranked = {0};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (kernel->target && !kernel->ignored)
            PUSH(arena, &ranked, (Ranked){kernel, nearness_of(kernel)});
    }
    SORT(&ranked, compare_ranked);
    KernelOrder order = {0};
    for (size_t i = 0; i < ranked.count; i++)
        PUSH(arena, &order, ranked.items[i].kernel);
    return order;
}

static const char *counted(Arena *arena, int64_t count, const char *one, const char *many) {
    return string_printf(arena, "%s %s", number_grouped(arena, count), count == 1 ? one : many);
}

const Outcome overview_columns[OUTCOME_COUNT] = {OUTCOME_PROVED, OUTCOME_CEILING, OUTCOME_UNCHECKED,
                                                 OUTCOME_FAILS, OUTCOME_NOT_LAUNCHED};

bool overview_has_waived(TargetSummaries targets) {
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i].waived)
            return true;
    return false;
}

const char *overview_summary(Arena *arena, const Results *results) {
    int64_t kernels = 0;
    int64_t ignored = 0;
    int64_t launches = (int64_t)results->without_kernel.count;
    int64_t unchecked = launches;
    int64_t errors = 0;
    const Map linked = summary_linked_symbols(arena, results);
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (summary_is_superseded(&linked, kernel))
            continue;
        const bool is_new = !i || kernel->container != kernel[-1].container ||
                            !string_equals(kernel->symbol, kernel[-1].symbol) ||
                            !string_equals(kernel->input, kernel[-1].input);
        kernels += is_new;
        ignored += is_new && kernel->ignored;
        launches += (int64_t)kernel->launches.count;
        for (size_t j = 0; j < kernel->launches.count; j++)
            unchecked += kernel->launches.items[j].outcome == OUTCOME_UNCHECKED;
    }
    for (size_t i = 0; i < results->findings.count; i++)
        errors += overview_severity(&results->findings.items[i]) == SEVERITY_ERROR;
    const int64_t failed = (int64_t)summary_failed_sources(arena, results).count;
    return string_printf(
        arena, "%s%s, %s%s: %s, %s%s%s", counted(arena, kernels, "kernel", "kernels"),
        ignored ? string_printf(arena, " (%s ignored)", number_grouped(arena, ignored)) : "",
        counted(arena, launches, "launch", "launches"),
        unchecked ? string_printf(arena, " (%s unchecked)", number_grouped(arena, unchecked)) : "",
        counted(arena, errors, "error", "errors"),
        counted(arena, (int64_t)results->findings.count - errors, "warning", "warnings"),
        results->waived.count
            ? string_printf(arena, ", %s waived", number_grouped(arena, (int64_t)results->waived.count))
            : "",
        failed ? string_printf(arena, "; the launches in %s could not be read, and are unchecked",
                               counted(arena, failed, "file", "files"))
               : "");
}

const char *overview_changes(Arena *arena, const Results *results) {
    int64_t counts[CHANGE_COUNT] = {0};
    Text totals = {.arena = arena};
    for (size_t i = 0; i < results->changes.count; i++)
        counts[results->changes.items[i].kind]++;
    for (ChangeKind kind = 0; kind < CHANGE_COUNT; kind++)
        if (counts[kind])
            text_add_item(&totals, ", ",
                          counted(arena, counts[kind], change_names[kind], change_names[kind]));
    return text_string(&totals);
}
