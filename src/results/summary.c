#include "results/summary.h"

#include <inttypes.h>

#include "kernel/name.h"
#include "results/waivers.h"
#include "util/map.h"
#include "util/text.h"

// A key's item is at the position that the map of the same name gives, less 1.
typedef struct {
    Arena *arena;
    Arena *scratch;
    Summary summary;
    Map targets;
    Map inputs;
    Map entries;
    Map obstacles;
    Map read_inputs; // files that show launches from the source
    SourceIndex sources;
    WaivedKernels waived;
} Tally;

Outcome kernel_outcome(const KernelResult *kernel) {
    Outcome worst = kernel->launches.count || kernel->not_launched ? OUTCOME_NOT_LAUNCHED : OUTCOME_UNCHECKED;
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const Outcome outcome = kernel->launches.items[i].outcome;
        worst = outcome > worst ? outcome : worst;
    }
    return worst;
}

const LaunchResult *kernel_explained_launch(const KernelResult *kernel) {
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (kernel->launches.items[i].outcome == OUTCOME_UNCHECKED && kernel->launches.items[i].why.count)
            return kernel_outcome(kernel) == OUTCOME_UNCHECKED ? &kernel->launches.items[i] : NULL;
    return NULL;
}

static Code code_of(const KernelResult *kernel) {
    if (kernel->arch || kernel->needs.registers != UNKNOWN || kernel->caveat)
        return kernel->basis == BASIS_ESTIMATE ||
                       (kernel->arch && string_starts_with(kernel->arch, "compute_"))
                   ? CODE_JIT
                   : CODE_NATIVE;
    return kernel->may_jit && kernel_verdict(kernel) != VERDICT_FAILS ? CODE_UNSEEN : CODE_NONE;
}

static void count_on_target(Tally *tally, const KernelResult *kernel) {
    TargetSummaries *targets = &tally->summary.targets;
    size_t *position = MAP_OBTAIN(&tally->targets, kernel->target, size_t);
    if (!*position || !targets->items) {
        PUSH(tally->arena, targets, (TargetSummary){kernel->target, .target_arch = kernel->target_arch});
        *position = targets->count;
    }
    TargetSummary *target = &targets->items[*position - 1];
    target->kernels++;
    ++*(kernel_is_waived(&tally->waived, kernel) ? &target->waived
                                                 : &target->outcomes[kernel_outcome(kernel)]);
    target->codes[code_of(kernel)]++;
}

static void count_remedy(Arena *arena, Remedies *remedies, Map *positions, const char *name,
                         uint32_t groups) {
    size_t *position = MAP_OBTAIN(positions, name, size_t);
    if (!*position || !remedies->items) {
        PUSH(arena, remedies, (Remedy){.name = name});
        *position = remedies->count;
    }
    remedies->items[*position - 1].kernels++;
    remedies->items[*position - 1].groups |= groups;
}

static void count_obstacle(Tally *tally, const KernelResult *kernel, const LaunchResult *launch) {
    Obstacles *obstacles = &tally->summary.obstacles;
    const Loss *loss = launch->why.items[0].loss;
    // These are the same obstacle wherever the launch is.
    const uint64_t placeless = REASON_BIT(LOSS_ARCHITECTURE) | REASON_BIT(LOSS_KERNEL_FIGURES) |
                               REASON_BIT(LOSS_NO_CODE) | REASON_BIT(LOSS_DEVICE_LAUNCH);
    const Place place = placeless & REASON_BIT(loss->reason) ? (Place){0}
                        : loss->place.file                   ? loss->place
                                                             : launch->launch.place;
    const char *key = string_printf(tally->scratch, "%d %" PRIu32 " %s", loss->reason, place.line,
                                    place.file ? place.file : "");
    size_t *position = MAP_OBTAIN(&tally->obstacles, key, size_t);
    if (!*position || !obstacles->items) {
        PUSH(tally->arena, obstacles, (Obstacle){kernel->name, launch, .kernels = 0});
        *position = obstacles->count;
    }
    obstacles->items[*position - 1].kernels++;
}

// The rows are of one kernel, which counts for the first reason that it has.
static void count_reasons(Tally *tally, const KernelRows rows) {
    bool is_counted = false;
    for (size_t i = 0; i < rows.count; i++) {
        const LaunchResult *launch = kernel_explained_launch(rows.items[i]);
        if (launch && !is_counted)
            count_obstacle(tally, rows.items[i], launch);
        is_counted |= launch != NULL;
        for (size_t j = 0; launch && j < rows.items[i]->launches.count; j++)
            tally->summary.reasons |= launch_reasons(&rows.items[i]->launches.items[j]);
    }
}

// Reading its source again helps only if that was not done.
static void count_unread(Tally *tally, const KernelResult *kernel) {
    const SourceResult *source =
        source_index_find(tally->scratch, &tally->sources, kernel->input, kernel->source);
    if (source)
        tally->summary.skipped += source->status == READING_SKIPPED;
    else
        tally->summary.unread += !map_get(&tally->read_inputs, kernel->input);
}

// The rows are of one kernel. Nothing in a manifest helps where its code or its figures are missing.
static void count_remedies(Tally *tally, const KernelRows rows) {
    Strings inputs = {0};
    uint32_t groups = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const KernelResult *kernel = rows.items[i];

        if (kernel_outcome(kernel) != OUTCOME_UNCHECKED || kernel->max_threads == UNKNOWN ||
            kernel->basis == BASIS_LOWER_BOUND)
            continue;
        groups |= kernel->launches.count ? 0 : 1U << GROUP_BLOCK | 1U << GROUP_GRID;
        for (size_t j = 0; j < kernel->launches.count; j++) {
            const LaunchResult *launch = &kernel->launches.items[j];
            if (launch->outcome != OUTCOME_UNCHECKED)
                continue;
            groups |= launch->unbound.count || launch_reasons(launch) == REASON_BIT(LOSS_OTHER_FILE)
                          ? 0
                          : launch_groups_to_state(launch);
            tally->summary.lacks_sms |=
                launch->launch.config.cooperative && string_starts_with(kernel->target, "sm_");
            for (size_t k = 0; k < launch->unbound.count; k++)
                if (!strings_contain(&inputs, launch->unbound.items[k]))
                    PUSH(tally->scratch, &inputs, launch->unbound.items[k]);
        }
    }
    for (size_t i = 0; i < inputs.count; i++)
        count_remedy(tally->arena, &tally->summary.inputs, &tally->inputs, inputs.items[i], 0);
    if (!groups)
        return;
    count_remedy(tally->arena, &tally->summary.entries, &tally->entries,
                 name_of_template(tally->arena, rows.items[0]->name), groups);
    count_unread(tally, rows.items[0]);
}

// The rows are of one kernel. Where two machines each built it for a target, the worse comes first.
static void count_kernel(Tally *tally, const KernelRows rows) {
    Outcome worst = OUTCOME_NOT_LAUNCHED;
    uint32_t assumes = 0;
    bool has_floor = false;
    bool still_fails = false;
    for (size_t i = 0; i < rows.count; i++) {
        const KernelResult *kernel = rows.items[i];
        if (!i || !string_equals(kernel->target, rows.items[i - 1]->target)) {
            count_on_target(tally, kernel);
            still_fails |=
                kernel_outcome(kernel) == OUTCOME_FAILS && !kernel_is_waived(&tally->waived, kernel);
            worst = kernel_outcome(kernel) > worst ? kernel_outcome(kernel) : worst;
        }
        for (size_t j = 0; j < kernel->launches.count; j++) {
            const LaunchResult *launch = &kernel->launches.items[j];
            assumes |= launch->assumes;
            has_floor |= launch->floors.count > 0;
        }
    }
    for (Premise premise = 0; worst <= OUTCOME_CEILING && premise < ASSUMES_COUNT; premise++)
        tally->summary.premises[premise] += assumes >> premise & 1;
    tally->summary.with_floors += worst <= OUTCOME_CEILING && has_floor;
    tally->summary.kernels++;
    ++*(worst == OUTCOME_FAILS && !still_fails ? &tally->summary.waived : &tally->summary.outcomes[worst]);
    count_remedies(tally, rows);
    count_reasons(tally, rows);
}

static int compare_kernels(const KernelResult *a, const KernelResult *b) {
    int order = string_compare(a->input, b->input);
    THEN(order, figure_compare(a->container, b->container));
    THEN(order, string_compare(a->source, b->source));
    return THEN(order, string_compare(a->symbol, b->symbol));
}

static int compare_rows(const void *left, const void *right) {
    const KernelResult *a = *(const KernelResult *const *)left;
    const KernelResult *b = *(const KernelResult *const *)right;
    int order = compare_kernels(a, b);
    THEN(order, figure_compare(a->target_arch, b->target_arch));
    THEN(order, string_compare(a->target, b->target));
    THEN(order, figure_compare(code_of(a) >= CODE_NONE, code_of(b) >= CODE_NONE));
    return THEN(order, figure_compare(kernel_outcome(b), kernel_outcome(a)));
}

bool summary_rows_share_kernel(const KernelResult *a, const KernelResult *b) {
    return !compare_kernels(a, b);
}

static KernelRows all_rows(Arena *arena, const Results *results) {
    KernelRows all = {0};
    for (size_t i = 0; i < results->kernels.count; i++)
        PUSH(arena, &all, &results->kernels.items[i]);
    for (size_t i = 0; i < results->without_code.count; i++)
        PUSH(arena, &all, &results->without_code.items[i]);
    return all;
}

static Map linked_symbols_in(Arena *arena, KernelRows all) {
    Map linked = {.arena = arena};
    bool has_unlinked = false;
    for (size_t i = 0; i < all.count; i++)
        has_unlinked |= all.items[i]->basis == BASIS_LOWER_BOUND;
    for (size_t i = 0; has_unlinked && i < all.count; i++)
        if (all.items[i]->basis != BASIS_LOWER_BOUND)
            map_add(&linked, all.items[i]->symbol);
    return linked;
}

Map summary_linked_symbols(Arena *arena, const Results *results) {
    return linked_symbols_in(arena, all_rows(arena, results));
}

bool summary_is_superseded(const Map *linked, const KernelResult *kernel) {
    return kernel->basis == BASIS_LOWER_BOUND && map_get(linked, kernel->symbol);
}

KernelRows summary_rows(Arena *arena, const Results *results) {
    const KernelRows all = all_rows(arena, results);
    const Map linked = linked_symbols_in(arena, all);
    KernelRows rows = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->target && !all.items[i]->ignored && !summary_is_superseded(&linked, all.items[i]))
            PUSH(arena, &rows, all.items[i]);
    list_sort((void *)rows.items, rows.count, sizeof(void *), compare_rows);
    return rows;
}

static void find_read_inputs(Tally *tally, const Results *results) {
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (kernel->other_launches.count)
            map_add(&tally->read_inputs, kernel->input);
        for (size_t j = 0; j < kernel->launches.count; j++)
            if (kernel->launches.items[j].launch.origin == ORIGIN_SOURCE &&
                !kernel->launches.items[j].launch.loss)
                map_add(&tally->read_inputs, kernel->input);
    }
}

static int compare_targets(const void *left, const void *right) {
    const TargetSummary *a = left;
    const TargetSummary *b = right;
    int order = figure_compare(a->target_arch, b->target_arch);
    return THEN(order, string_compare(a->target, b->target));
}

static int compare_remedies(const void *left, const void *right) {
    const Remedy *a = left;
    const Remedy *b = right;
    int order = figure_compare(b->kernels, a->kernels);
    return THEN(order, string_compare(a->name, b->name));
}

static int compare_obstacles(const void *left, const void *right) {
    const Obstacle *a = left;
    const Obstacle *b = right;
    int order = figure_compare(b->kernels, a->kernels);
    THEN(order, string_compare(a->launch->launch.place.file, b->launch->launch.place.file));
    THEN(order, figure_compare(a->launch->launch.place.line, b->launch->launch.place.line));
    return THEN(order, string_compare(a->kernel, b->kernel));
}

Sources summary_failed_sources(Arena *arena, const Results *results) {
    Sources failed = {0};
    Map seen = {.arena = arena};
    for (size_t i = 0; i < results->sources.count; i++)
        if (results->sources.items[i].status == READING_FAILED &&
            map_add(&seen, results->sources.items[i].file))
            PUSH(arena, &failed, results->sources.items[i]);
    return failed;
}

Summary summary_of(Arena *arena, const Results *results) {
    Arena *scratch = arena_new();
    const Map empty = {.arena = scratch};
    Tally tally = {arena,
                   scratch,
                   .targets = empty,
                   empty,
                   empty,
                   empty,
                   empty,
                   source_index_of(scratch, results),
                   waived_kernels_of(scratch, results)};
    find_read_inputs(&tally, results);
    tally.summary.infers_always = results->infers_always;
    for (size_t i = 0; i < results->without_kernel.count; i++)
        tally.summary.reasons |= launch_reasons(&results->without_kernel.items[i]);
    const KernelRows rows = summary_rows(scratch, results);
    for (size_t first = 0, end = 1; first < rows.count; first = end++) {
        while (end < rows.count && !compare_kernels(rows.items[first], rows.items[end]))
            end++;
        count_kernel(&tally, (KernelRows){rows.items + first, .count = end - first});
    }
    SORT(&tally.summary.targets, compare_targets);
    tally.summary.ceilings = edges_by_site(arena, rows, false);
    tally.summary.floors = edges_by_site(arena, rows, true);
    SORT(&tally.summary.inputs, compare_remedies);
    SORT(&tally.summary.entries, compare_remedies);
    SORT(&tally.summary.obstacles, compare_obstacles);
    arena_free(scratch);
    return tally.summary;
}
