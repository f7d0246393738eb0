#include "check/coverage.h"

static bool is_unlisted(Arena *scratch, const ModuleToJudge *item, const Kernel *kernel) {
    const Plan plan = plan_kernel(scratch, item, kernel);
    return !plan.ignored && !origins[plan.origin].is_stated;
}

// `arch` is NULL where the figures say nothing.
static bool image_wants_launches(Arena *scratch, const ModuleToJudge *item, const Image *image,
                                 const Arch *arch, bool wants_all) {
    for (size_t i = 0; i < image->kernels.count; i++) {
        const Kernel *kernel = &image->kernels.items[i];
        const bool may_grow =
            image->basis == BASIS_LOWER_BOUND && image->has_callees && !kernel_is_bounded(&kernel->needs);
        if ((wants_all || may_grow || kernel_is_at_risk(arch, &kernel->needs)) &&
            is_unlisted(scratch, item, kernel))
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
                                     choices.items[i].gpu.arch, item->policy->coverage == COVERAGE_ALL);
    arena_free(scratch);
    return wants;
}

static void report(const Judge *judge, const Policy *policy, const KernelResult *kernel, FindingKind kind) {
    judge_add(judge, policy,
              (Details){RULE_UNLISTED, kind, policy->coverage == COVERAGE_ALL ? WEIGHT_HEAVY : WEIGHT_USUAL,
                        .place = kernel_place(kernel), .kernel = kernel});
}

void coverage_check(const KernelCheck *check) {
    const Policy *policy = check->policy;
    KernelResult *kernel = check->kernel;
    const bool in_compile = check->judge->in_compile;
    const bool at_risk = kernel_is_at_risk(check->choice->gpu.arch, &kernel->needs);
    const bool needs_launch =
        policy->coverage == COVERAGE_ALL || (policy->coverage == COVERAGE_AT_RISK && at_risk);
    if (!needs_launch || kernel_has_known_block(kernel) || (kernel->basis == BASIS_LOWER_BOUND && in_compile))
        return;
    kernel->is_summed = !in_compile && !policy->manifest->paths.count;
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
    if (count == 1)
        report(judge, policy, first, FOUND_AT_RISK);
    else if (first)
        judge_add(
            judge, policy,
            (Details){RULE_UNLISTED, FOUND_MANY_AT_RISK, .place.file = first->input, .problem.asked = count});
}
