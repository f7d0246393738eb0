#include "check/kernel_check.h"

#include <inttypes.h>

#include "gpu/occupancy.h"
#include "util/text.h"

bool kernel_check_can_judge(const KernelCheck *check) {
    return check->choice->gpu.arch && check->kernel->needs.registers != UNKNOWN && !check->kernel->lto;
}

bool kernel_check_blame(const KernelCheck *check) {
    Error *error = check->judge->error;
    return FAIL_AT(error, error->place, "%s, for '%s'", error->message, check->name);
}

const char *kernel_check_basis_note(const KernelCheck *check) {
    const KernelResult *kernel = check->kernel;
    Text note = {.arena = check->scratch};
    if (kernel->basis == BASIS_ESTIMATE)
        text_printf(&note,
                    "\nnote: this is an estimate: the driver will compile the %s PTX, and these figures are "
                    "the toolkit's ptxas's",
                    kernel->arch);
    else if (kernel->basis == BASIS_LOWER_BOUND)
        text_add(&note, "\nnote: these figures are lower bounds: the device link can only raise them");
    else if (kernel->basis == BASIS_LOG)
        text_add(&note, "\nnote: these figures come from a log, which cannot show launch bounds");
    if (kernel->caveat)
        text_printf(&note, "\nnote: %s", string_printable(check->scratch, kernel->caveat));
    return text_string(&note);
}

static LaunchResult *add_launch(const KernelCheck *check, Origin origin, Place place, const char *label,
                                LaunchConfig config) {
    const LaunchResult launch = {label,   origin, place,   config, VERDICT_UNCHECKED,
                                 UNKNOWN, 0,      UNKNOWN, UNKNOWN};
    PUSH(check->judge->arena, &check->kernel->launches, launch);
    return LAST(&check->kernel->launches);
}

static Finding *add_unchecked(const KernelCheck *check, Place place, const char *label, const char *cause) {
    return finding_add(check->judge, check->policy, RULE_UNCHECKED, WEIGHT_USUAL,
                       (Topic){check->kernel, label, place}, "'%s' is unchecked on %s: %s", check->name,
                       check->title, cause);
}

static void report_gaps(const KernelCheck *check, const LaunchSpec *spec, const Scope *scope) {
    Arena *arena = check->judge->arena;
    if (!kernel_check_can_judge(check))
        return;
    if (scope->lacks_launch_bounds)
        finding_add_fix(arena,
                        add_unchecked(check, spec->place, spec->label,
                                      check->kernel->basis == BASIS_LOG
                                          ? "its entry uses launch_bounds, which a log cannot show"
                                          : "its entry uses launch_bounds, and it has none"),
                        "state the block as a number");
    else if (!spec->block)
        finding_add_fix(arena, add_unchecked(check, spec->place, spec->label, "its launch has no block"),
                        "add 'block', or 'block: runtime' if the program works it out");
    else if (spec->cooperative && !spec->grid)
        finding_add_fix(arena,
                        add_unchecked(check, spec->place, spec->label, "its cooperative launch has no grid"),
                        "add 'grid', or 'grid: runtime' if the program works it out");
}

static bool try_spec(const KernelCheck *check, const Match *match, const LaunchSpec *spec) {
    LaunchConfigs configs = spec->fixed;
    Scope scope;
    scope_start(&scope, &check->policy->manifest->environment, &match->captures,
                check->kernel->needs.launch_bounds, check->judge->error);
    if (!configs.count && !launch_expand(check->scratch, spec, &scope, &configs))
        return kernel_check_blame(check);
    for (size_t i = 0; i < configs.count; i++)
        kernel_check_judge_launch(
            check, add_launch(check, ORIGIN_MANIFEST, spec->place, spec->label, configs.items[i]));
    report_gaps(check, spec, &scope);
    return true;
}

static bool try_entry(const KernelCheck *check, const Match *match) {
    const Entry *entry = match->entry;
    const uint32_t arch = check->choice->gpu.number;
    if (!only_admits(&entry->only, arch))
        return true;
    if (match->file_is_unknown)
        finding_add_fix(check->judge->arena,
                        add_unchecked(check, entry->place, NULL,
                                      "its entry has 'file', and the source's path is unknown"),
                        "check the results that a build saved with NVCC_GUARD_SAVE, which record it");
    for (size_t i = 0; i < entry->launches.count; i++) {
        const LaunchSpec *spec = &entry->launches.items[i];
        if (!only_admits(&spec->only, arch))
            continue;
        if (match->file_is_unknown)
            add_launch(check, ORIGIN_MANIFEST, spec->place, spec->label, launch_config_default());
        else if (!try_spec(check, match, spec))
            return false;
    }
    return true;
}

static void compare_with_source(const KernelCheck *check) {
    const KernelResult *kernel = check->kernel;
    const LaunchResult *stated = NULL;
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        if (!dim3_is_known(launch->config.block))
            return;
        stated = !stated || dim3_volume(launch->config.block) > dim3_volume(stated->config.block) ? launch
                                                                                                  : stated;
    }
    // A launch for other targets may account for the larger block.
    for (size_t i = 0; i < check->plan->matches.count; i++) {
        const Entry *entry = check->plan->matches.items[i].entry;
        for (size_t j = 0; j < entry->launches.count; j++)
            if (!only_admits(&entry->only, check->choice->gpu.number) ||
                !only_admits(&entry->launches.items[j].only, check->choice->gpu.number))
                return;
    }
    for (size_t i = 0; stated && i < check->plan->inferred.count; i++) {
        const SourceLaunch *found = &check->plan->inferred.items[i];
        if (dim3_volume(found->config.block) <= dim3_volume(stated->config.block))
            continue;
        const char *block = dim3_text(check->scratch, found->config.block);
        Finding *finding =
            finding_add(check->judge, check->policy, RULE_STALE_ENTRY, WEIGHT_USUAL,
                        (Topic){kernel, stated->label, stated->place},
                        "the entry for '%s' is out of date: the source launches a larger block\n%s:%" PRIu32
                        " launches %s, and the entry states at most %s",
                        check->name, finding_quote(check->scratch, found->place.file), found->place.line,
                        block, dim3_text(check->scratch, stated->config.block));
        finding_add_fix(check->judge->arena, finding, "add a launch with 'block: %s'", block);
    }
}

static void report_unlisted(const KernelCheck *check, bool at_risk) {
    Judge *judge = check->judge;
    const KernelResult *kernel = check->kernel;
    const Topic topic = {.kernel = kernel,
                         .place = kernel->launches.count ? kernel->launches.items[0].place : (Place){0}};
    const bool sums_up = !judge->in_compile && !check->policy->manifest->paths.count;
    if (sums_up && (!finding_is_first(judge, kernel->symbol) || judge->unlisted_count++))
        return;
    const char *cause =
        at_risk ? string_printf(check->scratch,
                                "its %" PRId64 " registers allow at most %" PRId64 " threads per block",
                                kernel->needs.registers, kernel->max_threads)
                : "the manifest has 'coverage: all'";
    Finding *finding = finding_add(judge, check->policy, RULE_UNLISTED,
                                   check->policy->coverage == COVERAGE_ALL ? WEIGHT_HEAVY : WEIGHT_USUAL,
                                   topic, "%s for '%s' on %s: %s",
                                   kernel->launches.count ? "the block is not known" : "no launch is known",
                                   check->name, check->title, cause);
    finding_add_fix(judge->arena, finding,
                    "state its block in nvcc-guard.yaml, or 'block: runtime' if the program works it out "
                    "('nvcc-guard init' writes the entries)");
    if (at_risk)
        finding_add_fix(judge->arena, finding, "give it __launch_bounds__");
    if (sums_up && finding->message)
        judge->first_unlisted = judge->results->findings.items[--judge->results->findings.count];
}

static void check_coverage(const KernelCheck *check) {
    const KernelResult *kernel = check->kernel;
    const Arch *arch = check->choice->gpu.arch;
    const bool at_risk = arch && kernel_is_at_risk(kernel, arch->max_threads_block);
    const bool needs_launch =
        check->policy->coverage == COVERAGE_ALL || (check->policy->coverage == COVERAGE_AT_RISK && at_risk);
    const bool awaits_link = kernel->basis == BASIS_LOWER_BOUND;
    const bool may_grow = awaits_link && !kernel_is_bounded(kernel) &&
                          check->module->images.items[check->choice->image].has_callees;
    check->judge->wants_inference |= at_risk || needs_launch || may_grow;
    if (needs_launch && !kernel_has_known_block(kernel) && !(awaits_link && check->judge->in_compile))
        report_unlisted(check, at_risk);
}

bool kernel_check_run(KernelCheck *check) {
    const Plan *plan = check->plan;
    KernelResult *kernel = check->kernel;
    size_t *starts = NEW(check->scratch, size_t, plan->matches.count + 1);
    for (size_t i = 0; i < plan->matches.count; i++) {
        if (!try_entry(check, &plan->matches.items[i]))
            return false;
        starts[i + 1] = kernel->launches.count;
    }
    if (check->judge->given)
        kernel_check_judge_launch(
            check, add_launch(check, ORIGIN_ARGUMENTS, (Place){0}, NULL, *check->judge->given));
    for (size_t i = 0; !plan->is_listed && i < plan->inferred.count; i++)
        kernel_check_judge_launch(check, add_launch(check, ORIGIN_SOURCE, plan->inferred.items[i].place, NULL,
                                                    plan->inferred.items[i].config));
    for (size_t i = 0; kernel_check_can_judge(check) && i < plan->matches.count; i++) {
        const Match *match = &plan->matches.items[i];
        if (!match->file_is_unknown && only_admits(&match->entry->only, check->choice->gpu.number) &&
            !kernel_check_judge_budgets(check, match, starts[i], starts[i + 1]))
            return false;
    }

    if (kernel->launches.count && (!check->has_image || check->choice->kind == CHOICE_DISPUTED))
        kernel_check_report_no_image(check, &kernel->launches.items[0]);
    if (kernel->needs.registers == UNKNOWN && kernel->caveat && check->choice->gpu.arch)
        add_unchecked(check, kernel->launches.count ? kernel->launches.items[0].place : (Place){0}, NULL,
                      string_printable(check->scratch, kernel->caveat));
    if (plan->is_listed && plan->inferred.count)
        compare_with_source(check);
    if (!plan->is_listed && !check->judge->given && check->has_image)
        check_coverage(check);
    return true;
}
