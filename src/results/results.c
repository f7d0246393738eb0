#include "results/results.h"

#include <string.h>

#include "util/text.h"

const char *const verdict_names[VERDICT_COUNT] = {"fits", "unchecked", "fails"};
const char *const change_names[CHANGE_COUNT] = {"regressed", "changed", "improved", "new", "gone"};

const char *const reading_names[READING_COUNT] = {"skipped", "done", "failed"};

const char *const figure_group_names[GROUP_COUNT] = {"block", "grid", "dynamic_smem", "cluster"};

const char *const outcome_names[OUTCOME_COUNT] = {"not-launched", "proved", "ceiling", "unchecked", "fails"};

const char *const premise_names[ASSUMES_COUNT] = {"no-overflow", "not-empty", "grid-x", "opt-in-ran-first",
                                                  "stated"};

void launch_settle_plainly(LaunchResult *result, const Needs *needs) {
    result->unproved = unknown_groups(&result->launch.config, needs);
    result->outcome = result->verdict == VERDICT_FAILS                       ? OUTCOME_FAILS
                      : result->verdict == VERDICT_FITS && !result->unproved ? OUTCOME_PROVED
                                                                             : OUTCOME_UNCHECKED;
}

LaunchResult launch_unchecked(Arena *arena, Launch launch, const Loss *loss) {
    LaunchResult result = {launch, VERDICT_UNCHECKED, UNKNOWN, 0, UNKNOWN, .max_dynamic_smem = UNKNOWN};
    launch_settle_plainly(&result, &(Needs){0});
    PUSH(arena, &result.why, (UncheckedCause){loss, 0});
    return result;
}

uint64_t launch_reasons(const LaunchResult *result) {
    _Static_assert(LOSS_COUNT <= 64, "a set of reasons is one word");
    uint64_t reasons = 0;
    for (size_t i = 0; i < result->why.count; i++)
        reasons |= REASON_BIT(result->why.items[i].loss->reason);
    return reasons;
}

uint32_t launch_groups_to_state(const LaunchResult *result) {
    if (launch_reasons(result) &
        (REASON_BIT(LOSS_ENTRY_FILE) | REASON_BIT(LOSS_ARCHITECTURE) | REASON_BIT(LOSS_NO_CODE)))
        return 0;
    return result->launch.loss ? 1U << GROUP_BLOCK | 1U << GROUP_GRID : result->unproved;
}

bool launch_has_known_block(const LaunchResult *result) {
    return !(result->unproved & 1U << GROUP_BLOCK);
}

FigureGroup figure_group_of_rule(RuleId rule) {
    return rule == RULE_GRID_SIZE || rule == RULE_COOPERATIVE ? GROUP_GRID
           : rule == RULE_SHARED_MEMORY                       ? GROUP_SMEM
           : rule == RULE_CLUSTER                             ? GROUP_CLUSTER
                                                              : GROUP_BLOCK;
}

Place finding_own_line(const Finding *finding) {
    return finding->library_line.file ? finding->library_line : finding->place;
}

bool finding_fails(const Finding *finding) {
    return (finding->mode == MODE_STRICT && !finding->is_advice) ||
           (finding->mode == MODE_ENFORCE && finding->severity == SEVERITY_ERROR);
}

bool results_fail(const Results *results) {
    for (size_t i = 0; i < results->findings.count; i++)
        if (finding_fails(&results->findings.items[i]))
            return true;
    return false;
}

Verdict verdict_worse(Verdict a, Verdict b) {
    return a == VERDICT_FAILS || b == VERDICT_FITS ? a : b;
}

Verdict kernel_verdict(const KernelResult *kernel) {
    Verdict worst = VERDICT_FITS;
    for (size_t i = 0; i < kernel->launches.count; i++)
        worst = verdict_worse(worst, kernel->launches.items[i].verdict);
    return worst;
}

Place kernel_place(const KernelResult *kernel) {
    return kernel->launches.count ? kernel->launches.items[0].launch.place : (Place){0};
}

bool kernel_has_known_block(const KernelResult *kernel) {
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (launch_has_known_block(&kernel->launches.items[i]))
            return true;
    return false;
}

void results_add(Arena *arena, Results *results, const Results *other) {
    PUSH_ALL(arena, &results->kernels, other->kernels);
    PUSH_ALL(arena, &results->without_code, other->without_code);
    PUSH_ALL(arena, &results->findings, other->findings);
    PUSH_ALL(arena, &results->waived, other->waived);
    PUSH_ALL(arena, &results->files, other->files);
    results->records_proofs &= other->records_proofs;
}

static int compare_kernels(const void *left, const void *right) {
    const KernelResult *a = left;
    const KernelResult *b = right;
    int order = string_compare(a->input, b->input);
    THEN(order, string_compare(a->name, b->name));
    THEN(order, figure_compare(a->container, b->container));
    THEN(order, string_compare(a->source, b->source));
    THEN(order, string_compare(a->symbol, b->symbol));
    THEN(order, !a->target - !b->target);
    THEN(order, figure_compare(a->target_arch, b->target_arch));
    THEN(order, string_compare(a->target, b->target));
    THEN(order, string_compare(a->arch, b->arch));
    // Two machines may each have built it. Only identical results are one.
    THEN(order, figure_compare(a->needs.registers, b->needs.registers));
    THEN(order, figure_compare(a->needs.static_smem, b->needs.static_smem));
    THEN(order, figure_compare(a->needs.stack, b->needs.stack));
    THEN(order, figure_compare(b->needs.spill_bytes, a->needs.spill_bytes));
    THEN(order, !a->launches.count - !b->launches.count);
    if (order || kernel_verdict(a) == kernel_verdict(b))
        return order;
    return verdict_worse(kernel_verdict(a), kernel_verdict(b)) == kernel_verdict(a) ? 1 : -1;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    int order = (b->severity == SEVERITY_ERROR) - (a->severity == SEVERITY_ERROR);
    THEN(order, string_compare(a->place.file, b->place.file));
    THEN(order, figure_compare(a->place.line, b->place.line));
    THEN(order, figure_compare(a->place.column, b->place.column));
    THEN(order, figure_compare(a->rule, b->rule));
    THEN(order, strverscmp(a->wording.message, b->wording.message));
    THEN(order, string_compare(a->input, b->input));
    return THEN(order, string_compare(a->symbol, b->symbol));
}

// Gives the count without repeats.
static size_t sort_unique(char *items, size_t count, size_t size,
                          int (*compare)(const void *, const void *)) {
    size_t kept = 0;
    list_sort(items, count, size, compare);
    for (size_t i = 0; i < count; i++)
        if (!kept || compare(items + (kept - 1) * size, items + i * size) != 0)
            memmove(items + kept++ * size, items + i * size, size);
    return kept;
}

#define SORT_UNIQUE(list, compare)                                                                           \
    ((list)->count = sort_unique((char *)(list)->items, (list)->count, sizeof *(list)->items, compare))

static int compare_sources(const void *left, const void *right) {
    const SourceResult *a = left;
    const SourceResult *b = right;
    int order = string_compare(a->file, b->file);
    THEN(order, string_compare(a->input, b->input));
    return THEN(order, figure_compare(a->status, b->status));
}

static int compare_launches(const void *left, const void *right) {
    const Launch *a = &((const LaunchResult *)left)->launch;
    const Launch *b = &((const LaunchResult *)right)->launch;
    int order = string_compare(a->place.file, b->place.file);
    THEN(order, figure_compare(a->place.line, b->place.line));
    return THEN(order, string_compare(a->symbol, b->symbol));
}

static int compare_stamps(const void *left, const void *right) {
    const FileStamp *a = left;
    const FileStamp *b = right;
    int order = string_compare(a->file, b->file);
    return THEN(order, string_compare(a->checksum, b->checksum));
}

static int compare_waivers(const void *left, const void *right) {
    const Waiver *a = left;
    const Waiver *b = right;
    int order = string_compare(a->place.file, b->place.file);
    THEN(order, figure_compare(a->place.line, b->place.line));
    THEN(order, a->covers_next_line - b->covers_next_line);
    return THEN(order, string_compare(a->reason, b->reason));
}

void results_sort_kernels(Results *results) {
    SORT_UNIQUE(&results->files, compare_stamps);
    SORT_UNIQUE(&results->waivers, compare_waivers);
    SORT(&results->without_kernel, compare_launches);
    SORT_UNIQUE(&results->sources, compare_sources);
    SORT_UNIQUE(&results->kernels, compare_kernels);
}

void results_sort_findings(Results *results) {
    SORT_UNIQUE(&results->findings, compare_findings);
    SORT_UNIQUE(&results->waived, compare_findings);
}

SourceIndex source_index_of(Arena *arena, const Results *results) {
    SourceIndex index = {.arena = arena};
    for (size_t i = 0; i < 2 * results->sources.count; i++) {
        SourceResult *source = &results->sources.items[i / 2];
        void **slot =
            map_slot(&index, results_kernel_key(arena, source->input, i % 2 ? source->file : NULL, NULL));
        *slot = *slot && source->status != READING_SKIPPED ? *slot : source;
    }
    return index;
}

const SourceResult *source_index_find(Arena *arena, const SourceIndex *index, const char *input,
                                      const char *source) {
    return index->table ? map_get(index, results_kernel_key(arena, input, source, NULL)) : NULL;
}

const char *results_kernel_key(Arena *arena, const char *input, const char *symbol, const char *target) {
    return string_printf(arena, "%s\n%s\n%s", input ? input : "", symbol ? symbol : "", target ? target : "");
}

// A saved finding does not say whether its launch fails or only may, but its kernel does.
void results_make_failures_errors(Arena *arena, Results *results, const bool is_set[RULE_COUNT]) {
    Map failing = {.arena = arena};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (kernel_verdict(kernel) == VERDICT_FAILS)
            map_add(&failing, results_kernel_key(arena, kernel->input, kernel->symbol, kernel->target));
    }
    for (size_t i = 0; i < results->findings.count; i++) {
        Finding *finding = &results->findings.items[i];
        if (rules[finding->rule].stops_launch && !is_set[finding->rule] &&
            map_get(&failing, results_kernel_key(arena, finding->input, finding->symbol, finding->target)))
            finding->severity = SEVERITY_ERROR;
    }
}
