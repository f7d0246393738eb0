#include "check/gaps.h"

#include "check/unasked.h"
#include "util/text.h"

// A listed kernel with no launch on this target has been limited to others.
static bool is_accounted_for(const Results *results, size_t first_kernel, const Gpu *gpu) {
    const char *needy = NULL;
    const char *excused = NULL;
    for (size_t i = first_kernel; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        const bool is_silent = kernel->not_launched || kernel->may_need_no_code;
        if (kernel->is_listed || (string_equals(kernel->target, gpu->name) && (kernel->arch || !is_silent)))
            return true;
        // A kernel's items lie together, and share one symbol.
        if (string_equals(kernel->target, gpu->name) && kernel->not_launched)
            excused = kernel->symbol;
        needy = needy == excused ? NULL : needy;
        if (!needy && kernel->symbol != excused && !kernel->ignored && kernel->basis != BASIS_LOWER_BOUND)
            needy = kernel->symbol;
    }
    return !needy;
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

// A lost launch would be no better known after the link.
static bool awaits_link(const Policy *policy, const KernelResult *kernel) {
    Verdict worst = VERDICT_FITS;
    for (size_t i = 0; kernel->basis == BASIS_LOWER_BOUND && i < kernel->launches.count; i++)
        if (!kernel->launches.items[i].launch.loss &&
            !launch_is_unasked(policy, &kernel->launches.items[i].launch))
            worst = verdict_worse(worst, kernel->launches.items[i].verdict);
    return worst == VERDICT_UNCHECKED;
}

void gaps_report_unlinked(Judge *judge, const Policy *policy) {
    const Results *results = judge->results;
    LIST(const KernelResult *) waiting = {0};
    for (size_t i = 0; i < results->kernels.count; i++)
        if (awaits_link(policy, &results->kernels.items[i]))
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
                      (Details){RULE_UNCHECKED, FOUND_AWAITS_LINK,
                                policy->coverage == COVERAGE_COMPLETE ? WEIGHT_HEAVY : WEIGHT_USUAL,
                                .kernel = kernel, .name = kernel->input});
    }
}

// A kernel that is not launched there, or whose link is yet to come, needs no code.
static const KernelResult *first_in_need(const KernelResult *kernels, size_t count, const Gpu *gpu) {
    for (const KernelResult *kernel = kernels; kernels && kernel < kernels + count; kernel++)
        if (string_equals(kernel->target, gpu->name) && !kernel->ignored && !kernel->not_launched &&
            kernel->basis != BASIS_LOWER_BOUND)
            return kernel;
    return NULL;
}

// Drops the warnings that each file gave. False if a launch has already made it an error.
static bool clear_way(Results *results, const Gpu *gpu) {
    size_t kept = 0;
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding *finding = &results->findings.items[i];
        if (finding->rule == RULE_NO_IMAGE && finding->kernel && finding->severity == SEVERITY_ERROR &&
            string_equals(finding->target, gpu->name))
            return false;
    }
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding finding = results->findings.items[i];
        if (!finding.details || finding.details->kind != FOUND_NO_CODE ||
            !string_equals(finding.target, gpu->name))
            results->findings.items[kept++] = finding;
    }
    results->findings.count = kept;
    return true;
}

void gaps_report_bare_targets(Judge *judge, const Policy *policy) {
    Results *results = judge->results;
    for (const Gpu *gpu = policy->targets.items; gpu && gpu < policy->targets.items + policy->targets.count;
         gpu++) {
        if (!gpu->arch || map_get(&judge->covered_targets, gpu->name))
            continue;
        const KernelResult *kernel =
            first_in_need(results->without_code.items, results->without_code.count, gpu);
        kernel = kernel ? kernel : first_in_need(results->kernels.items, results->kernels.count, gpu);
        judge_note_code(judge, gpu->name);
        if (kernel && clear_way(results, gpu))
            judge_add(judge, policy,
                      (Details){RULE_NO_IMAGE, FOUND_NOTHING_RUNS, .place.file = kernel->input, .gpu = gpu});
    }
}
