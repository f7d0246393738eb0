#include "check/gaps.h"

#include "util/text.h"

// A listed kernel with no launch on this target has been limited to others.
static bool is_accounted_for(const Results *results, size_t first_kernel, const Gpu *gpu) {
    bool has_kernels = false;
    for (size_t i = first_kernel; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (kernel->is_listed || string_equals(kernel->target, gpu->name))
            return true;
        has_kernels |= !kernel->ignored && kernel->basis != BASIS_LOWER_BOUND;
    }
    return !has_kernels;
}

void gaps_report_targets(Judge *judge, const Policy *policy, size_t first_kernel) {
    for (size_t i = 0; i < policy->targets.count; i++) {
        const Gpu *gpu = &policy->targets.items[i];
        if (!gpu->arch || is_accounted_for(judge->results, first_kernel, gpu))
            continue;
        const KernelResult *kernel = &judge->results->kernels.items[first_kernel];
        judge_add(judge, policy,
                  (Details){RULE_NO_IMAGE, FOUND_NO_CODE, WEIGHT_WARNING,
                            .place.file = kernel->source ? kernel->source : kernel->input,
                            .name = kernel->input, .gpu = gpu});
    }
}

void gaps_report_unlinked(Judge *judge, const Policy *policy) {
    const Results *results = judge->results;
    LIST(const KernelResult *) waiting = {0};
    for (size_t i = 0; i < results->kernels.count; i++)
        if (results->kernels.items[i].basis == BASIS_LOWER_BOUND &&
            kernel_verdict(&results->kernels.items[i]) == VERDICT_UNCHECKED)
            PUSH(judge->arena, &waiting, &results->kernels.items[i]);
    Map linked = {.arena = judge->arena};
    Map reported = {.arena = judge->arena};
    for (size_t i = 0; waiting.count && i < results->kernels.count; i++)
        if (results->kernels.items[i].basis != BASIS_LOWER_BOUND)
            map_add(&linked, results->kernels.items[i].symbol);
    for (size_t i = 0; i < waiting.count; i++) {
        const KernelResult *kernel = waiting.items[i];
        if (!map_get(&linked, kernel->symbol) && map_add(&reported, kernel->input))
            judge_add(judge, policy,
                      (Details){RULE_UNCHECKED, FOUND_AWAITS_LINK, .kernel = kernel, .name = kernel->input});
    }
}
