// The setting `coverage` says which kernels must have a known launch. By default those are the kernels at
// risk: the ones that cannot take the largest block that the GPU allows. The same question is asked twice:
// before the source is read, to see whether its launches are asked for, and afterwards, to report the gaps.
#include "check/coverage.h"

// Whether entries state the launches on this architecture, which is 0 for any. With `needs_smem`, each must
// state its dynamic shared memory too.
static bool is_stated(const Plan *plan, uint32_t arch, bool needs_smem) {
    bool has_launch = false;
    for (size_t i = 0; i < plan->matches.count; i++) {
        const Entry *entry = plan->matches.items[i].entry;
        for (size_t j = 0; j < entry->launches.count; j++) {
            const EntryLaunch *launch = &entry->launches.items[j];
            if (arch && !(only_admits(&entry->only, arch) && only_admits(&launch->only, arch)))
                continue;
            if (needs_smem && !launch->figures[GROUP_SMEM])
                return false;
            has_launch = true;
        }
    }
    return has_launch;
}

static bool has_inputs(const Manifest *manifest, const Plan *plan) {
    for (size_t i = 0; i < plan->matches.count; i++)
        if (plan->matches.items[i].entry->inputs.count)
            return true;
    return manifest->top_inputs.table != NULL;
}

// `gpu` is NULL where the figures say nothing.
static bool image_wants_launches(Arena *scratch, const ModuleToJudge *item, const Image *image,
                                 const Gpu *gpu, bool wants_all) {
    const Arch *arch = gpu ? gpu->arch : NULL;
    const uint32_t number = gpu ? gpu->number : 0;
    const Policy *policy = item->policy;
    const bool wants_proofs = policy_wants_proofs(policy);
    for (size_t i = 0; i < image->kernels.count; i++) {
        const Kernel *kernel = &image->kernels.items[i];
        const bool may_grow =
            image->basis == BASIS_LOWER_BOUND && image->has_callees && !kernel_is_bounded(&kernel->needs);
        const bool needs_block = wants_all || may_grow || kernel_is_at_risk(arch, &kernel->needs);
        if (!needs_block && !wants_proofs && !image->has_dynamic_smem && !policy->manifest->inputs.count)
            continue;
        const Plan plan = plan_kernel(scratch, item, kernel);
        if (!plan.ignored && (wants_proofs || has_inputs(policy->manifest, &plan) ||
                              (needs_block && !is_stated(&plan, number, false)) ||
                              (image->has_dynamic_smem && !is_stated(&plan, number, true))))
            return true;
    }
    return false;
}

bool coverage_wants_launches(Judge *judge, ModuleToJudge *item) {
    Arena *scratch = arena_new();
    const Module *module = &item->module;
    const Choices choices = selection_choose(scratch, judge, item->policy, &item->module);
    const bool is_lto = module->relocatable && module_has(module, IMAGE_LTO);
    bool wants = false;
    for (size_t i = 0; !wants && is_lto && i < module->images.count; i++)
        wants = image_wants_launches(scratch, item, &module->images.items[i], NULL, true);
    for (size_t i = 0; !wants && i < choices.count; i++)
        wants = choice_has_image(&choices.items[i]) &&
                image_wants_launches(scratch, item, &module->images.items[choices.items[i].image],
                                     &choices.items[i].gpu, item->policy->coverage == COVERAGE_ALL);
    arena_free(scratch);
    return wants;
}

// A compile cannot know that no other file launches the kernel, and may be for fewer GPUs than the targets.
void coverage_check_proofs(const KernelCheck *check) {
    const KernelResult *kernel = check->kernel;
    if (check->policy->coverage != COVERAGE_COMPLETE || kernel->basis == BASIS_LOWER_BOUND ||
        (check->judge->in_compile && !kernel_check_can_judge(check)))
        return;
    if (!kernel->launches.count && !kernel->not_launched && !check->judge->in_compile)
        kernel_check_add(check, (Details){RULE_UNLISTED, FOUND_NEVER_SEEN, .weight = WEIGHT_HEAVY});
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (kernel->launches.items[i].outcome == OUTCOME_UNCHECKED)
            kernel_check_add(check, (Details){RULE_UNLISTED, FOUND_INCOMPLETE, WEIGHT_HEAVY,
                                              .launch = &kernel->launches.items[i]});
}

static bool lacks_block(const LaunchResult *result) {
    return !launch_has_known_block(result) && result->verdict != VERDICT_FAILS &&
           !origins[result->launch.origin].is_stated;
}

// Each launch whose block is open is reported, whatever the others are.
static void report(const Judge *judge, const Policy *policy, const KernelResult *kernel, FindingKind kind) {
    const bool is_required = policy->coverage == COVERAGE_ALL && !kernel_has_known_block(kernel);
    Details details = {RULE_UNLISTED, kind, is_required ? WEIGHT_HEAVY : WEIGHT_USUAL, .kernel = kernel,
                       .has_manifest = policy->manifest->paths.count > 0};
    if (!kernel->launches.count)
        judge_add(judge, policy, details);
    for (size_t i = 0; i < kernel->launches.count; i++) {
        details.launch = &kernel->launches.items[i];
        if (lacks_block(details.launch))
            judge_add(judge, policy, details);
    }
}

void coverage_check_blocks(const KernelCheck *check) {
    const Policy *policy = check->policy;
    KernelResult *kernel = check->kernel;
    const bool in_compile = check->judge->in_compile;
    if (policy->coverage == COVERAGE_COMPLETE || !check->compiled)
        return;
    const bool at_risk = kernel_is_at_risk(check->choice->gpu.arch, &kernel->needs);
    const bool needs_launch = (policy->coverage == COVERAGE_ALL && !kernel_has_known_block(kernel)) ||
                              (policy->coverage != COVERAGE_NONE && at_risk);
    bool is_open = !kernel->launches.count;
    for (size_t i = 0; i < kernel->launches.count; i++)
        is_open |= lacks_block(&kernel->launches.items[i]);
    if (!needs_launch || !is_open || (kernel->basis == BASIS_LOWER_BOUND && in_compile))
        return;
    kernel->is_summed = !in_compile && !policy->manifest->paths.count && !kernel->launches.count;
    if (!kernel->is_summed)
        report(check->judge, policy, kernel, at_risk ? FOUND_AT_RISK : FOUND_UNCOVERED);
}

void coverage_sum_up(Judge *judge, const Policy *policy) {
    Map symbols = {.arena = judge->arena};
    const KernelResult *first = NULL;
    int64_t count = 0;
    for (size_t i = 0; i < judge->results->kernels.count; i++) {
        const KernelResult *kernel = &judge->results->kernels.items[i];
        if (kernel->is_summed && map_add(&symbols, kernel->symbol) && !count++)
            first = kernel;
    }
    // Any launches that it has by now are lost ones.
    KernelResult alone = first ? *first : (KernelResult){0};
    alone.launches.count = 0;
    if (count == 1)
        report(judge, policy, &alone, FOUND_AT_RISK);
    else if (first)
        judge_add(
            judge, policy,
            (Details){RULE_UNLISTED, FOUND_MANY_AT_RISK, .place.file = first->input, .problem.asked = count});
}
