#include "report/outcome_wording.h"

#include "report/edge_wording.h"
#include "report/loss_wording.h"
#include "report/trail_wording.h"
#include "util/text.h"

enum { EDGES_SHOWN = 3, NAME_WIDTH = 32, FILE_WIDTH = 70, PROBLEM_WIDTH = 120 };

static const char *while_within(Arena *arena, const KernelResult *kernel) {
    const Edges edges = kernel_edges(arena, kernel);
    const size_t count = edges.count;
    Text text = {.arena = arena};
    for (size_t i = 0; i < count && i < EDGES_SHOWN; i++)
        text_add_item(&text, " and ", wording_of_edge(arena, &edges.items[i]));
    if (count > EDGES_SHOWN)
        text_printf(&text, " and %zu more", count - EDGES_SHOWN);
    return string_printf(arena, "fits while %s",
                         count ? text_string(&text) : "its inputs keep to their floors");
}

Strings wording_of_assumptions(Arena *arena, const Summary *summary) {
    Strings lines = {0};
    Text counts = {.arena = arena};
    if (summary->with_floors)
        PUSH(arena, &lines,
             string_printf(
                 arena,
                 "a floor, such as that an input is not empty, for %s kernel%s: the rule 'floor' lists them",
                 number_grouped(arena, summary->with_floors), plural(summary->with_floors)));
    for (Premise premise = 0; premise < ASSUMES_COUNT; premise++) {
        const int64_t count = summary->premises[premise];
        if (count)
            text_add_item(&counts, ", ",
                          string_printf(arena, "%s for %s%s%s", premise_names[premise],
                                        number_grouped(arena, count), counts.length ? "" : " kernel",
                                        counts.length ? "" : plural(count)));
    }
    if (counts.length)
        PUSH(arena, &lines, text_string(&counts));
    return lines;
}

const char *wording_of_groups(Arena *arena, uint32_t groups) {
    Text names = {.arena = arena};
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        if (groups >> group & 1)
            text_add_item(&names, groups >> group == 1 ? " and " : ", ", figure_group_names[group]);
    return text_string(&names);
}

static const char *what_is_unchecked(Arena *arena, const KernelResult *kernel) {
    uint32_t groups = 0;
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (kernel->launches.items[i].outcome == OUTCOME_UNCHECKED)
            groups |= kernel->launches.items[i].unproved;
    const char *why = wording_of_why(arena, kernel_explained_launch(kernel));
    if (kernel_verdict(kernel) == VERDICT_FITS)
        return string_printf(arena, "fits, %s unchecked%s%s", wording_of_groups(arena, groups),
                             *why ? ": " : "", why);
    if (!*why && kernel->basis != BASIS_LOWER_BOUND && kernel->max_threads != UNKNOWN)
        why = wording_of_groups(arena, groups);
    return *why ? string_printf(arena, "unchecked: %s", why) : "unchecked";
}

const char *wording_of_outcome(Arena *arena, const KernelResult *kernel) {
    switch (kernel_outcome(kernel)) {
    case OUTCOME_NOT_LAUNCHED:
        return "not launched";
    case OUTCOME_PROVED:
        return "fits";
    case OUTCOME_CEILING:
        return while_within(arena, kernel);
    case OUTCOME_FAILS:
        return "fails";
    default:
        return kernel->launches.count ? what_is_unchecked(arena, kernel) : NULL;
    }
}

const char *wording_of_outcome_or_waiver(Arena *arena, const WaivedKernels *waived,
                                         const KernelResult *kernel) {
    return kernel_is_waived(waived, kernel) ? "fails, and is waived" : wording_of_outcome(arena, kernel);
}

const char *wording_of_code(Arena *arena, const TargetSummary *target) {
    static const char *const names[CODE_COUNT] = {"native", "compiled by the driver", "none", "not in sight"};
    Text text = {.arena = arena};
    for (Code code = 0; code < CODE_COUNT; code++) {
        if (target->codes[code] == target->kernels)
            return names[code];
        if (target->codes[code])
            text_add_item(
                &text, ", ",
                string_printf(arena, "%s %s", number_grouped(arena, target->codes[code]), names[code]));
    }
    return text_string(&text);
}

const char *wording_of_totals(Arena *arena, const Summary *summary) {
    static const struct {
        Outcome outcome;
        const char *words;
    } others[] = {{OUTCOME_CEILING, "with ceilings"},
                  {OUTCOME_UNCHECKED, "unchecked"},
                  {OUTCOME_FAILS, "failing"},
                  {OUTCOME_NOT_LAUNCHED, "not launched"}};
    Text text = {.arena = arena};
    if (!summary->kernels)
        return "no kernel was judged";
    text_printf(&text, "%s of %s kernel%s proved", number_grouped(arena, summary->outcomes[OUTCOME_PROVED]),
                number_grouped(arena, summary->kernels), plural(summary->kernels));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (summary->outcomes[others[i].outcome])
            text_printf(&text, ", %s %s", number_grouped(arena, summary->outcomes[others[i].outcome]),
                        others[i].words);
    if (summary->waived)
        text_printf(&text, ", %s waived", number_grouped(arena, summary->waived));
    return text_string(&text);
}

void wording_count_rest(Arena *arena, Strings *lines, size_t all) {
    if (lines->count >= all)
        return;
    const char *rest = number_grouped(arena, (int64_t)(all - lines->count));
    PUSH(arena, lines, string_printf(arena, "and %s more: --format json has them all", rest));
}

Strings wording_of_obstacles(Arena *arena, const Results *results, const Summary *summary, size_t most) {
    const Sources failed = summary_failed_sources(arena, results);
    const size_t all = failed.count + summary->obstacles.count + results->without_kernel.count;
    ShortNames names = {arena, .results = results};
    Strings lines = {0};
    // Each of the three kinds leaves a line for those that follow it.
    for (size_t i = 0; i < failed.count && lines.count + 2 < most; i++)
        PUSH(arena, &lines,
             string_printf(arena, "the launches in %s could not be read%s%s",
                           string_shorten(arena, failed.items[i].file, FILE_WIDTH),
                           failed.items[i].problem ? ": " : "",
                           string_shorten(arena, failed.items[i].problem ? failed.items[i].problem : "",
                                          PROBLEM_WIDTH)));
    for (size_t i = 0;
         i < summary->obstacles.count && lines.count + (results->without_kernel.count > 0) < most; i++) {
        const Obstacle *obstacle = &summary->obstacles.items[i];
        const int64_t others = obstacle->kernels - 1;
        PUSH(arena, &lines,
             string_printf(arena, "'%s'%s: %s", short_name(&names, obstacle->kernel, NAME_WIDTH),
                           others ? string_printf(arena, " and %s more", number_grouped(arena, others)) : "",
                           wording_of_why(arena, obstacle->launch)));
    }
    for (size_t i = 0; i < results->without_kernel.count && lines.count < most; i++)
        PUSH(arena, &lines, wording_of_missing_kernel(arena, &results->without_kernel.items[i]));
    wording_count_rest(arena, &lines, all);
    return lines;
}

Strings wording_of_waived(Arena *arena, const Results *results, size_t most) {
    Strings lines = {0};
    Map seen = {.arena = arena};
    size_t all = 0;
    for (size_t i = 0; i < results->waived.count; i++) {
        const Finding *finding = &results->waived.items[i];
        const char *line = string_printf(
            arena, "%s [%s] %s", wording_of_place(arena, finding->place), rules[finding->rule].name,
            string_quotable(arena, finding->waiver_reason ? finding->waiver_reason : ""));
        if (map_add(&seen, line) && all++ < most)
            PUSH(arena, &lines, line);
    }
    wording_count_rest(arena, &lines, all);
    return lines;
}

const char *wording_of_change(ShortNames *names, const Change *change, size_t name_width) {
    return string_printf(names->arena, "'%s' on %s%s%s", short_name(names, change->kernel, name_width),
                         string_printable(names->arena, change->target), *change->detail ? ": " : "",
                         change->detail);
}

Strings wording_of_first_steps(Arena *arena, const Summary *summary) {
    Strings steps = {0};
    const int64_t unread = summary->skipped + summary->unread;
    const char *how = summary->unread ? "build with NVCC_GUARD_SAVE=FOLDER, and check that folder"
                      : summary->infers_always
                          ? "build again, as these results were saved without reading them"
                          : "build with NVCC_GUARD_INFER=always";
    if (unread)
        PUSH(arena, &steps,
             string_printf(arena, "read the launches of %s kernel%s from the source: %s",
                           number_grouped(arena, unread), plural(unread), how));
    static const LossReason of_join[] = {LOSS_NO_KERNEL, LOSS_SEVERAL_KERNELS, LOSS_OTHER_FILE};
    for (size_t i = 0; i < COUNT_OF(of_join); i++)
        if (summary->reasons & REASON_BIT(of_join[i]))
            PUSH(arena, &steps, wording_of_cure(of_join[i]));
    if (summary->lacks_sms)
        PUSH(arena, &steps, "name GPUs as the targets: a cooperative launch needs their count of SMs");
    return steps;
}
