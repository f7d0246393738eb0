// Another GPU gives a cubin the same registers, and PTX the same static shared memory, so the kernel is
// judged again with the figures that it has. Most launches are the same on every GPU, and most GPUs the same
// to a launch, so each GPU is first reduced to a signature: all that these launches could tell of it.
#include "check/portability.h"

#include "check/merge.h"
#include "check/rehearsal.h"
#include "formula/facts.h"
#include "gpu/fact_values.h"
#include "util/text.h"

#include <inttypes.h>

static bool applies(const Policy *policy) {
    return !policy->names_targets && rule_is_on(&policy->enforcement, RULE_PORTABILITY);
}

OtherGpus portability_other_gpus(Arena *scratch, const Judge *judge, const ModuleToJudge *item,
                                 Choices built) {
    OtherGpus others = {0};
    if (!judge->in_compile || judge->is_for_own_gpu || item->module.relocatable || !applies(item->policy))
        return others;
    for (size_t i = 0; arch_at(i); i++) {
        const Arch *arch = arch_at(i);
        const Choice choice = selection_choose_for(&item->module, (Gpu){.number = arch->number});
        if (arch->tegra || choice.kind != CHOICE_IMAGE || choices_have_target(&built, arch->number))
            continue;
        const Image *image = &item->module.images.items[choice.image];
        PUSH(scratch, &others,
             (OtherGpu){gpu_of_arch(judge->arena, arch->number), image->arch.number,
                        image->kind == IMAGE_PTX});
    }
    return others;
}

// What a kernel's launches ask of a GPU, beyond the limits that all GPUs share.
typedef struct {
    bool asks_fact[FACT_COUNT];
    bool asks_residency;
    bool has_large_smem;
    bool has_cluster;
    bool has_non_portable_cluster; // the program has said that it is not for every GPU
} Demands;

static void note_demands(const KernelResult *kernel, const Arch *arch, const Launch *launch,
                         Demands *demands) {
    const Formulas *formulas = launch->formulas;
    const Wide smem = formulas ? formulas->terms.items[formulas->figures[FIGURE_SMEM]].range.high
                               : launch->config.dynamic_smem;
    demands->has_large_smem |= smem + kernel->needs.static_smem > arch->smem_block_default;
    demands->has_cluster |= !dim3_equals(launch->config.cluster, DIM3_NONE);
    const Dim3 cluster = attempt_cluster(&(Attempt){.needs = kernel->needs, launch->config});
    demands->has_non_portable_cluster |=
        launch->config.non_portable_cluster && dim3_least_volume(cluster) > arch->max_cluster_portable;
    demands->asks_residency |= launch->config.cooperative;
    for (size_t i = 0; formulas && i < formulas->terms.count; i++) {
        const Term *term = &formulas->terms.items[i];
        demands->asks_residency |= term->op == OP_RESIDENT;
        if (term->op == OP_FACT && term->tag < FACT_COUNT)
            demands->asks_fact[term->tag] = true;
    }
}

static Demands demands_of(const KernelCheck *check) {
    const KernelResult *kernel = check->kernel;
    Demands demands = {0};
    for (size_t i = 0; i < kernel->launches.count; i++)
        note_demands(kernel, check->choice->gpu.arch, &kernel->launches.items[i].launch, &demands);
    for (size_t i = 0; i < kernel->other_launches.count; i++)
        note_demands(kernel, check->choice->gpu.arch, &kernel->other_launches.items[i], &demands);
    return demands;
}

static const char *signature_of(const KernelCheck *check, const Demands *demands, const Gpu *gpu) {
    const Attempt attempt = {gpu, check->kernel->needs, launch_config_default()};
    Text signature = {.arena = check->scratch};
    text_printf(&signature, "%" PRId64 " %" PRId64 " %" PRIu32,
                demands->has_large_smem ? gpu->arch->smem_block_optin : 0,
                demands->has_cluster ? gpu->arch->max_cluster_nonportable : 0,
                demands->asks_residency ? gpu->number : 0);
    for (uint32_t fact = 0; fact < FACT_COUNT; fact++)
        if (demands->asks_fact[fact])
            text_printf(&signature, " %" PRId64, fact_value(&attempt, fact));
    return text_string(&signature);
}

static Findings rehearse_on(const KernelCheck *check, const Gpu *gpu) {
    Choice choice = *check->choice;
    Rehearsal rehearsal;
    choice.gpu = *gpu;
    rehearsal_start(&rehearsal, check);
    rehearsal.check.choice = &choice;
    rehearsal.kernel.target = gpu->name;
    rehearsal.kernel.target_arch = gpu->number;
    rehearsal.kernel.max_threads = kernel_max_threads(gpu->arch, &rehearsal.kernel.needs);
    // The manifest need make no sense on a GPU that nobody named.
    const bool is_judged = kernel_check_add_launches(
        &rehearsal.check, NEW(check->scratch, size_t, check->plan->matches.count + 1));
    rehearsal_end(&rehearsal);
    return is_judged ? rehearsal.results.findings : (Findings){0};
}

static bool fails_as_built(const KernelResult *kernel, Place place) {
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        if (launch->verdict == VERDICT_FAILS &&
            (origins[launch->launch.origin].is_stated || places_share_line(launch->launch.place, place)))
            return true;
    }
    return false;
}

// The finding has the figures of the first GPU that fails, and belongs to the kernel as it was built.
static void report(const KernelCheck *check, size_t first_finding, const Finding *failure,
                   const OtherGpu *other) {
    Arena *arena = check->judge->arena;
    Findings *findings = &check->judge->results->findings;
    size_t position = first_finding;
    while (position < findings->count && !places_share_line(findings->items[position].place, failure->place))
        position++;
    if (position == findings->count) {
        Details details = *failure->details;
        details.rule = RULE_PORTABILITY;
        details.kind = FOUND_NOT_PORTABLE;
        details.weight = WEIGHT_ADVICE;
        details.name = check->kernel->target;
        judge_add(check->judge, check->policy, details);
        LAST(findings)->target = check->kernel->target;
    }
    Details *details = findings->items[position].details;
    if (!strings_contain(&details->fails_on, other->gpu.name)) {
        PUSH(arena, &details->fails_on, other->gpu.name);
        PUSH(arena, &details->gpus, gpu_best_known(other->gpu.number));
    }
}

void portability_check(const KernelCheck *check, OtherGpus others) {
    if (!others.count || !kernel_check_can_judge(check) || check->kernel->basis == BASIS_LOWER_BOUND)
        return;
    const Demands demands = demands_of(check);
    if (demands.has_non_portable_cluster)
        return;
    const bool rests_on_registers = demands.asks_residency || demands.asks_fact[FACT_KERNEL_MAX_THREADS] ||
                                    demands.asks_fact[FACT_KERNEL_REGISTERS];
    const size_t first_finding = check->judge->results->findings.count;
    Map by_signature = {.arena = check->scratch}; // Findings
    MAP_OBTAIN(&by_signature, signature_of(check, &demands, &check->choice->gpu), Findings);
    for (const OtherGpu *other = others.items; other < others.items + others.count; other++) {
        if (other->built != check->choice->gpu.number || (other->runs_ptx && rests_on_registers))
            continue;
        const char *signature = signature_of(check, &demands, &other->gpu);
        if (!map_get(&by_signature, signature))
            *MAP_OBTAIN(&by_signature, signature, Findings) = rehearse_on(check, &other->gpu);
        const Findings *found = map_get(&by_signature, signature);
        for (size_t i = 0; i < found->count; i++) {
            const Finding *finding = &found->items[i];
            const bool needs_compile =
                other->runs_ptx && (finding->rule == RULE_REGISTERS || finding->rule == RULE_LOCAL_MEMORY);
            if (finding_shows_failure(finding) && !needs_compile &&
                !fails_as_built(check->kernel, finding->place) && gpu_best_known(other->gpu.number))
                report(check, first_finding, finding, other);
        }
    }
}

// The set of the launches that fail on some architecture that was built.
static Map failing_launches(Arena *arena, const Results *results) {
    Map failing = {.arena = arena};
    for (const KernelResult *kernel = results->kernels.items;
         kernel && kernel < results->kernels.items + results->kernels.count; kernel++)
        for (size_t i = 0; i < kernel->launches.count; i++)
            if (kernel->launches.items[i].verdict == VERDICT_FAILS)
                map_add(&failing,
                        place_line_key(arena, kernel->symbol, kernel->launches.items[i].launch.place));
    return failing;
}

void portability_sum_up(Arena *arena, Results *results) {
    const Map failing = failing_launches(arena, results);
    Findings *findings = &results->findings;
    Details *first = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++) {
        const Finding finding = findings->items[i];
        if (finding.rule == RULE_PORTABILITY &&
            map_get(&failing, place_line_key(arena, finding.symbol, finding.place)))
            continue;
        if (finding.rule == RULE_PORTABILITY && first) {
            first->more_launches++;
            continue;
        }
        first = finding.rule == RULE_PORTABILITY ? finding.details : first;
        findings->items[kept++] = finding;
    }
    findings->count = kept;
}

void portability_adopt(Judge *judge, const Policy *policy, const Results *saved) {
    const Findings *const from[] = {&saved->findings, &saved->waived};
    Findings *const to[] = {&judge->results->findings, &judge->results->waived};
    for (size_t i = 0; applies(policy) && i < COUNT_OF(from); i++) {
        for (size_t j = 0; j < from[i]->count; j++) {
            Finding finding = from[i]->items[j];
            if (finding.rule != RULE_PORTABILITY)
                continue;
            finding.mode = policy->enforcement.mode;
            if (policy->manifest->paths.count) {
                finding.is_advice = !policy->enforcement.is_set[RULE_PORTABILITY];
                finding.severity =
                    finding.is_advice ? SEVERITY_WARNING : policy->enforcement.severities[RULE_PORTABILITY];
            }
            PUSH(judge->arena, to[i], finding);
        }
    }
}
