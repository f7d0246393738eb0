#include "results/baseline.h"

#include <inttypes.h>

#include "kernel/name.h"
#include "results/finding.h"
#include "util/text.h"

typedef struct Earlier {
    const KernelResult *kernel;
    bool taken;
} Earlier;

// The earlier kernels that share a key, in order.
typedef struct {
    LIST(Earlier *) members;
    size_t next;
} Group;

// Kernels are paired in rounds, each with a looser key than the last.
typedef enum { BY_SOURCE_AND_INPUT, BY_SOURCE, BY_INPUT, BY_SYMBOL, ROUND_COUNT } Round;

typedef struct {
    Arena *arena;
    Text all;
    Text worse;
    bool better;
} Difference;

static const char *pairing_key(Arena *arena, const KernelResult *kernel, Round round) {
    const bool by_source = round == BY_SOURCE_AND_INPUT || round == BY_SOURCE;
    const bool by_input = round == BY_SOURCE_AND_INPUT || round == BY_INPUT;
    const char *place = kernel->target ? kernel->target : kernel->arch;
    if (round == BY_SOURCE && !kernel->source)
        return NULL;
    return string_printf(arena, "%s\n%d%d%s\n%s\n%s", name_identity(arena, kernel->symbol), !kernel->target,
                         kernel->basis == BASIS_LOWER_BOUND, place ? place : "",
                         by_source && kernel->source ? kernel->source : "", by_input ? kernel->input : "");
}

static void pair_round(const Results *now, const KernelResult **partners, Earlier *earlier,
                       size_t earlier_count, Round round) {
    Arena *scratch = arena_new();
    Map groups = {.arena = scratch};
    for (size_t i = 0; i < earlier_count; i++) {
        const char *key = earlier[i].taken ? NULL : pairing_key(scratch, earlier[i].kernel, round);
        Group *group = key ? MAP_OBTAIN(&groups, key, Group) : NULL;
        if (group)
            PUSH(scratch, &group->members, &earlier[i]);
    }
    for (size_t i = 0; groups.table && i < now->kernels.count; i++) {
        const char *key = partners[i] ? NULL : pairing_key(scratch, &now->kernels.items[i], round);
        Group *group = key ? map_get(&groups, key) : NULL;
        if (!group || group->next == group->members.count)
            continue;
        Earlier *partner = group->members.items[group->next++];
        partner->taken = true;
        partners[i] = partner->kernel;
    }
    arena_free(scratch);
}

// `worse_sign` is the direction that is a regression; 0 if neither is one by itself.
static void note(Difference *difference, const char *what, int64_t before, int64_t after, int worse_sign) {
    if (before == UNKNOWN || after == UNKNOWN || before == after)
        return;
    const char *step = string_printf(difference->arena, "%s %" PRId64 " -> %" PRId64, what, before, after);
    const int sign = figure_compare(after, before);
    text_add_item(&difference->all, ", ", step);
    if (sign == worse_sign)
        text_add_item(&difference->worse, ", ", step);
    difference->better |= worse_sign ? sign != worse_sign : sign < 0;
}

static bool same_shape(const LaunchResult *a, const LaunchResult *b) {
    return string_equals(a->label, b->label) && dim3_equals(a->config.block, b->config.block);
}

// Another block is another launch: twice the threads in half the blocks is no loss.
static const LaunchResult *earlier_launch(const KernelResult *before, const KernelResult *after,
                                          size_t position) {
    const LaunchResult *launch = &after->launches.items[position];
    const LaunchResult *in_place =
        position < before->launches.count && same_shape(&before->launches.items[position], launch)
            ? &before->launches.items[position]
            : NULL;
    if (in_place && in_place->config.dynamic_smem == launch->config.dynamic_smem)
        return in_place;
    for (size_t i = 0; i < before->launches.count; i++)
        if (same_shape(&before->launches.items[i], launch) &&
            before->launches.items[i].config.dynamic_smem == launch->config.dynamic_smem)
            return &before->launches.items[i];
    return before->launches.count == after->launches.count ? in_place : NULL;
}

static Difference measure(Arena *arena, const KernelResult *before, const KernelResult *after) {
    Difference difference = {arena, {.arena = arena}, {.arena = arena}, false};
    note(&difference, "registers", before->needs.registers, after->needs.registers, 0);
    note(&difference, "static shared memory", before->needs.static_smem, after->needs.static_smem, 0);
    note(&difference, "stack", before->needs.stack, after->needs.stack, 1);
    note(&difference, "spill bytes", before->needs.spill_bytes, after->needs.spill_bytes, 1);
    note(&difference, "largest block", before->max_threads, after->max_threads, -1);
    for (size_t i = 0; i < after->launches.count; i++) {
        const LaunchResult *launch = &after->launches.items[i];
        const LaunchResult *old = earlier_launch(before, after, i);
        if (old && old->blocks_per_sm != launch->blocks_per_sm)
            note(&difference,
                 string_printf(arena, "blocks per SM (block %s)", dim3_text(arena, launch->config.block)),
                 old->blocks_per_sm, launch->blocks_per_sm, -1);
    }
    return difference;
}

static void add_change(Judge *judge, ChangeKind kind, const KernelResult *kernel, const char *detail) {
    if (kernel->target && !kernel->ignored)
        PUSH(judge->arena, &judge->results->changes,
             (Change){kind, kernel->name, kernel->target, kernel->input, detail});
}

static void compare(Judge *judge, const Policy *policy, const KernelResult *before,
                    const KernelResult *after) {
    const Difference difference = measure(judge->arena, before, after);
    if (!difference.all.length || !after->target || after->ignored)
        return;
    add_change(judge,
               difference.worse.length ? CHANGE_REGRESSED
               : difference.better     ? CHANGE_IMPROVED
                                       : CHANGE_CHANGED,
               after, text_string(&difference.all));
    if (!difference.worse.length)
        return;
    const Topic topic = {.kernel = after,
                         .place = after->launches.count ? after->launches.items[0].place : (Place){0}};
    Finding *finding = finding_add(judge, policy, RULE_REGRESSION, WEIGHT_USUAL, topic,
                                   "'%s' has regressed on %s: it is worse than in the baseline\n%s",
                                   finding_quote(judge->arena, after->name),
                                   finding_quote(judge->arena, after->target), text_string(&difference.all));
    finding_add_fix(judge->arena, finding, "undo what made it worse: %s", text_string(&difference.worse));
    finding_add_fix(judge->arena, finding,
                    "accept it: save the output of 'nvcc-guard check --format json' as the new baseline");
}

void baseline_compare(Judge *judge, const Policy *policy, const Results *baseline) {
    Results *now = judge->results;
    const KernelResult **partners = arena_alloc(judge->arena, now->kernels.count, sizeof(void *));
    Earlier *earlier = NEW(judge->arena, Earlier, baseline->kernels.count);
    for (size_t i = 0; i < baseline->kernels.count; i++)
        earlier[i].kernel = &baseline->kernels.items[i];
    for (Round round = 0; round < ROUND_COUNT; round++)
        pair_round(now, partners, earlier, baseline->kernels.count, round);
    now->has_baseline = true;
    for (size_t i = 0; i < now->kernels.count; i++) {
        if (partners[i])
            compare(judge, policy, partners[i], &now->kernels.items[i]);
        else
            add_change(judge, CHANGE_NEW, &now->kernels.items[i], "");
    }
    for (size_t i = 0; i < baseline->kernels.count; i++)
        if (!earlier[i].taken)
            add_change(judge, CHANGE_GONE, earlier[i].kernel, "");
}
