// A launch through a pointer may be of any kernel. It is tried on each kernel of its module, and reported as
// unchecked if one of them could refuse it. Kernels with the same limits are tried only once.
#include "check/unknown_kernel.h"

#include <inttypes.h>

#include "check/plan.h"
#include "check/unasked.h"
#include "prove/proof.h"
#include "util/text.h"

typedef LIST(Kernel) Candidates;

// One for each set of limits, after a kernel that needs nothing.
static Candidates candidates_of(Arena *scratch, const ModuleToJudge *item, const Choice *choice) {
    const Kernels kernels =
        choice_has_image(choice) ? item->module.images.items[choice->image].kernels : (Kernels){0};
    Candidates candidates = {0};
    Map seen = {.arena = scratch};
    PUSH(scratch, &candidates, (Kernel){.needs.registers = 1});
    for (const Kernel *kernel = kernels.items; kernel && kernel < kernels.items + kernels.count; kernel++) {
        const Needs *needs = &kernel->needs;
        if (needs->registers != UNKNOWN && !plan_kernel(scratch, item, kernel).ignored &&
            map_add(&seen, string_printf(scratch, "%" PRId64 " %" PRId64 " %s %s %d",
                                         kernel_max_threads(choice->gpu.arch, needs), needs->static_smem,
                                         dim3_text(scratch, needs->required_block),
                                         dim3_text(scratch, needs->cluster_dims), needs->cluster_required)))
            PUSH(scratch, &candidates, *kernel);
    }
    return candidates;
}

// Fills in why the launch could matter to this kernel.
static bool could_fail(const Attempt *attempt, const Proof *proof, bool must_be_proved, Details *details) {
    for (size_t i = 0; i < proof->failures.count && !details->problem.cause; i++) {
        const Failure *failure = &proof->failures.items[i];
        details->problem =
            limits_check(&(Attempt){attempt->gpu, attempt->needs, failure->at_witness}, failure->limit_kind);
    }
    for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT && !details->problem.cause; limit_kind++)
        if (cause_is_failure(limits_check(attempt, limit_kind).cause))
            details->problem = limits_check(attempt, limit_kind);
    return details->problem.cause || (must_be_proved && proof->unknown) ||
           (proof->unproved & 1U << GROUP_BLOCK && kernel_is_at_risk(attempt->gpu->arch, &attempt->needs));
}

// Once for a line, or for a line and a target, however many modules have it.
static void report(Judge *judge, const Policy *policy, const Launch *launch, Details details) {
    const size_t first_finding = judge->results->findings.count;
    judge->reported_launches.arena = judge->arena;
    details.weight = policy->coverage == COVERAGE_COMPLETE ? WEIGHT_HEAVY : WEIGHT_USUAL;
    details.is_required = policy->coverage == COVERAGE_COMPLETE;
    if (map_add(&judge->reported_launches,
                string_printf(judge->arena, "%" PRIu32 " %s\n%s", details.place.line,
                              details.gpu ? details.gpu->name : "", details.place.file)))
        judge_add(judge, policy, details);
    if (launch_is_unasked(policy, launch))
        unasked_hush_all(judge, first_finding);
}

// Early releases gave a launch that ran out of the budget no reason, and nothing but its place.
static bool is_lost(const Launch *launch) {
    return launch->loss || (!launch->formulas && dim3_equals(launch->config.block, DIM3_UNKNOWN));
}

bool launch_is_over_budget(const Launch *launch) {
    return !launch->symbol && is_lost(launch) && (!launch->loss || launch->loss->reason == LOSS_TOO_LARGE);
}

// If some kernel has a lost launch, the kernels that this one could be answer for it, and an entry can settle
// those.
static bool has_lost_launch(const ModuleToJudge *item) {
    for (size_t i = 0; i < item->module.images.count; i++) {
        const Kernels kernels = item->module.images.items[i].kernels;
        for (size_t j = 0; j < kernels.count; j++) {
            const Launches own = launch_index_find(&item->launches, kernels.items[j].symbol);
            for (size_t k = 0; k < own.count; k++)
                if (own.items[k].loss)
                    return true;
        }
    }
    return false;
}

static void report_lost(Judge *judge, const ModuleToJudge *item, Launches launches) {
    const bool is_complete = item->policy->coverage == COVERAGE_COMPLETE;
    const bool is_answered = launches.count && is_complete && has_lost_launch(item);
    for (size_t i = 0; !is_answered && i < launches.count; i++) {
        const Launch *launch = &launches.items[i];
        if (launch_is_over_budget(launch))
            report(judge, item->policy, launch,
                   (Details){RULE_UNCHECKED, FOUND_UNFOLLOWED_LAUNCH, .place = launch->place});
        else if (launch->loss && is_complete)
            report(
                judge, item->policy, launch,
                (Details){RULE_UNCHECKED, FOUND_LOST_LAUNCH, .place = launch->place, .loss = launch->loss});
    }
}

static bool check_launch(Judge *judge, const Policy *policy, const Gpu *gpu, const Candidates *candidates,
                         const Claim *claim) {
    const bool is_complete = policy->coverage == COVERAGE_COMPLETE;

    for (size_t i = 0; i < candidates->count; i++) {
        const Kernel *kernel = &candidates->items[i];
        const Proof proof = proof_of(judge->arena, gpu, &kernel->needs, claim);
        Details details = {RULE_UNCHECKED, FOUND_UNKNOWN_KERNEL, .place = claim->source->place, .gpu = gpu,
                           .name = kernel->name};
        if (!proof_has_inputs(&proof, gpu, judge->error))
            return false;
        if (!proof.is_launched ||
            !could_fail(&(Attempt){gpu, kernel->needs, proof.config}, &proof, is_complete, &details))
            continue;
        report(judge, policy, claim->source, details);
        break;
    }
    return true;
}

bool unknown_kernel_check(Judge *judge, const ModuleToJudge *item, const Choices *choices,
                          bool *used_inputs) {
    const Launches launches = launch_index_find(&item->launches, NULL);
    report_lost(judge, item, launches);
    // The device link speaks for relocatable code.
    if (!launches.count || (item->module.relocatable && judge->in_compile))
        return true;
    Arena *scratch = arena_new();
    Bindings bindings = {&item->policy->manifest->top_domains, .own.arena = scratch};
    bindings.used = used_inputs;
    bool ok = true;
    for (const Choice *choice = choices->items; choice && choice < choices->items + choices->count;
         choice++) {
        const Candidates candidates =
            choice->gpu.arch ? candidates_of(scratch, item, choice) : (Candidates){0};
        for (size_t i = 0; ok && i < launches.count; i++)
            ok = is_lost(&launches.items[i]) ||
                 check_launch(judge, item->policy, &choice->gpu, &candidates,
                              &(Claim){&launches.items[i], .bindings = &bindings, &judge->memo});
    }
    arena_free(scratch);
    return ok;
}
