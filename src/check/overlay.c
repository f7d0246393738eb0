#include "check/overlay.h"

#include "check/kernel_launch.h"
#include "check/rehearsal.h"

static RuleId broken_rule(const Details *details) {
    return details->ceiling ? details->ceiling->rule : details->rule;
}

// Lists the failures, and then the ceilings, that the source's launch has by itself.
static void rehearse(const KernelCheck *check, Overlay *overlay) {
    Arena *arena = check->judge->arena;
    const Proof *proof = overlay->proof;
    overlay->is_rehearsed = true;
    if (!kernel_check_can_judge(check) ||
        !(proof->failures.count || proof->ceilings.count ||
          attempt_fails(&(Attempt){&check->choice->gpu, check->kernel->needs, proof->config})))
        return;
    Rehearsal rehearsal;
    rehearsal_start(&rehearsal, check);
    kernel_check_judge_launch(&rehearsal.check, &(Claim){.source = overlay->source}, proof);
    rehearsal_end(&rehearsal);
    for (size_t i = 0; i < rehearsal.results.findings.count; i++)
        if (finding_shows_failure(&rehearsal.results.findings.items[i]))
            PUSH(check->scratch, &overlay->hidden, rehearsal.results.findings.items[i].details);
    const LaunchResult *alone = LAST(&rehearsal.kernel.launches);
    for (size_t i = 0; i < alone->ceilings.count; i++) {
        const Details ceiling = {RULE_CEILING, FOUND_CEILING, .launch = alone,
                                 .ceiling = &alone->ceilings.items[i]};
        PUSH(check->scratch, &overlay->hidden, COPY(arena, &ceiling));
    }
}

// `opt_in: true`, `runtime` and their like are there to take a failure away, so only numbers count.
static bool is_up_to_figures(RuleId rule, const Launch *stated, const Proof *merged) {
    if (rule == RULE_COOPERATIVE)
        return !stated->states.cooperative || stated->config.cooperative;
    const bool by_grid = rule == RULE_CLUSTER && !stated->states.non_portable_cluster;
    return merged->stated & (1U << figure_group_of_rule(rule) | (by_grid ? 1U << GROUP_GRID : 0));
}

// A launch that fails has no ceilings, and needs no word about them.
static bool is_kept(const KernelCheck *check, const Details *trouble, size_t first_finding) {
    const Results *results = check->judge->results;
    const LaunchResult *result = LAST(&check->kernel->launches);
    for (size_t i = first_finding; i < results->findings.count; i++)
        if (finding_shows_failure(&results->findings.items[i]) &&
            results->findings.items[i].rule == trouble->rule)
            return true;
    for (size_t i = 0; trouble->ceiling && i < result->ceilings.count; i++)
        if (result->ceilings.items[i].rule == trouble->ceiling->rule)
            return true;
    return trouble->ceiling && result->outcome == OUTCOME_FAILS;
}

// The source's launch, made only when its figures of these groups lie within the ranges.
static Launch narrowed(Arena *arena, Launch launch, uint32_t groups, const Range *ranges) {
    Pool pool = pool_new(arena);
    const Formulas copy = formulas_copy(arena, &pool, launch.formulas);
    Formulas *own = COPY(arena, &copy);
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        if (!(groups & 1U << figure_group_of(i)))
            continue;
        const Formula is_below =
            formula_apply(&pool, OP_LESS, own->figures[i], formula_number(&pool, ranges[i].low));
        const Formula is_above =
            formula_apply(&pool, OP_LESS, formula_number(&pool, ranges[i].high), own->figures[i]);
        own->figures[FIGURE_WHEN] = formula_and(&pool, own->figures[FIGURE_WHEN],
                                                formula_not(&pool, formula_or(&pool, is_below, is_above)));
    }
    own->terms = pool.terms;
    launch.formulas = own;
    return launch;
}

// Ranges alone would say that `big ? 2048 : 128` can be 256, so the prover is asked too.
static bool can_have(const KernelCheck *check, const Overlay *overlay, uint32_t groups, const Range *stated) {
    Range shared[FIGURE_COUNT];
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        shared[i] = range_meet(stated[i], overlay->proof->ranges[i]);
        if (groups & 1U << figure_group_of(i) && range_is_empty(shared[i]))
            return false;
    }
    if (!groups || !overlay->source->formulas)
        return true;
    Arena *scratch = arena_new();
    const Launch launch = narrowed(scratch, *overlay->source, groups, shared);
    const bool is_launched = proof_of(scratch, &check->choice->gpu, &check->kernel->needs,
                                      &(Claim){&launch, .bindings = check->bindings, &check->judge->memo})
                                 .is_launched;
    arena_free(scratch);
    return is_launched;
}

// The first group that the source's launch cannot have together with those before it.
static FigureGroup group_amiss(const KernelCheck *check, const Overlay *overlay, const Proof *merged) {
    FigureGroup group = 0;
    while (group + 1 < GROUP_COUNT &&
           (!(merged->stated & 1U << group) ||
            can_have(check, overlay, merged->stated & ((2U << group) - 1), merged->ranges)))
        group++;
    return group;
}

void overlay_add(const KernelCheck *check, Overlay *overlay, const Launch *stated, const Proof *merged,
                 size_t first_finding) {
    const bool is_first = !overlay->is_rehearsed;
    if (is_first)
        rehearse(check, overlay);
    size_t count = 0;
    for (size_t i = 0; merged->is_launched && i < overlay->hidden.count; i++) {
        const Details *trouble = overlay->hidden.items[i];
        if (is_up_to_figures(broken_rule(trouble), stated, merged) && !is_kept(check, trouble, first_finding))
            overlay->hidden.items[count++] = trouble;
    }
    // One stated launch that the source's can be speaks for it, on purpose.
    overlay->hidden.count = count && !can_have(check, overlay, merged->stated, merged->ranges) ? count : 0;
    if (is_first && overlay->hidden.count) {
        overlay->stated = *stated;
        overlay->group = group_amiss(check, overlay, merged);
    }
}

void overlay_report(const KernelCheck *check, const Overlay *overlay) {
    if (overlay->hidden.count)
        kernel_check_add(check,
                         (Details){RULE_STALE_ENTRY, FOUND_UNMATCHED_FIGURE, WEIGHT_ADVICE,
                                   .place = overlay->stated.place, .name = figure_group_names[overlay->group],
                                   .hidden = overlay->hidden.items[0]});
}
