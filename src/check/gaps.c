#include "check/gaps.h"

#include "results/finding.h"
#include "util/text.h"

static bool is_accounted_for(const Results *results, size_t first_kernel, const Gpu *gpu) {
    bool has_kernels = false;
    for (size_t i = first_kernel; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (string_equals(kernel->target, gpu->name))
            return true;
        has_kernels |= !kernel->ignored && kernel->basis != BASIS_LOWER_BOUND;
    }
    return !has_kernels;
}

// An entry that gave no launch on this target has been limited to others.
static bool has_used_entry(const Policy *policy) {
    for (size_t i = 0; i < policy->manifest->entries.count; i++)
        if (policy->entry_used[i] && policy->manifest->entries.items[i].launches.count)
            return true;
    return false;
}

void gaps_report_targets(Judge *judge, const Policy *policy, size_t first_kernel) {
    for (size_t i = 0; i < policy->targets.count; i++) {
        const Gpu *gpu = &policy->targets.items[i];
        if (!gpu->arch || is_accounted_for(judge->results, first_kernel, gpu) || has_used_entry(policy))
            continue;
        const KernelResult *kernel = &judge->results->kernels.items[first_kernel];
        Finding *finding =
            finding_add(judge, policy, RULE_NO_IMAGE, WEIGHT_WARNING,
                        (Topic){.place.file = kernel->source ? kernel->source : kernel->input},
                        "%s has no code in sight for %s, so its kernels are unchecked there",
                        finding_quote(judge->arena, kernel->input), gpu_title(judge->arena, gpu));
        finding->target = gpu->name;
        finding_add_fix(judge->arena, finding, "build it with -gencode arch=compute_%u,code=sm_%u",
                        gpu->number, gpu->number);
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
        if (map_get(&linked, kernel->symbol) || !map_add(&reported, kernel->input))
            continue;
        Finding *finding = finding_add(
            judge, policy, RULE_UNCHECKED, WEIGHT_USUAL, (Topic){.kernel = kernel},
            "'%s' is unchecked until the device link: %s holds relocatable code, whose figures are not final",
            finding_quote(judge->arena, kernel->name), finding_quote(judge->arena, kernel->input));
        finding_add_fix(judge->arena, finding, "check the linked program or library too");
    }
}
