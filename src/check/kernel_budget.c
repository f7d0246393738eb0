#include "check/kernel_check.h"

#include <inttypes.h>

#include "report/wording.h"
#include "util/text.h"

static const struct {
    size_t offset;
    const char *unit;
    const char *why_unknown;
} figures[BUDGET_COUNT] = {
    [BUDGET_REGISTERS] = {offsetof(Needs, registers), "registers", "its registers are unknown"},
    [BUDGET_STATIC_SMEM] = {offsetof(Needs, static_smem), "bytes of static shared memory",
                            "its shared memory is unknown"},
    [BUDGET_STACK] = {offsetof(Needs, stack), "bytes of stack",
                      "its stack is unknown, as it is with recursion"},
    [BUDGET_SPILL_BYTES] =
        {offsetof(Needs, spill_bytes), "bytes of spills",
         "only ptxas's text gives spills, so check the results that a build saved with NVCC_GUARD_SAVE"},
};

static void report_unchecked(const KernelCheck *check, Place place, const char *key, const char *cause) {
    finding_add(check->judge, check->policy, RULE_UNCHECKED, WEIGHT_USUAL,
                (Topic){.kernel = check->kernel, .place = place}, "the %s of '%s' is unchecked on %s: %s",
                key, check->name, check->title, cause);
}

static void check_limit(const KernelCheck *check, Budget budget, Place place, int64_t limit) {
    const int64_t used = *(const int64_t *)((const char *)&check->kernel->needs + figures[budget].offset);
    if (used == UNKNOWN || limit == UNKNOWN) {
        if (check->kernel->basis != BASIS_LOWER_BOUND)
            report_unchecked(check, place, budget_keys[budget],
                             limit == UNKNOWN ? "the budget has no value here" : figures[budget].why_unknown);
        return;
    }
    if (used <= limit)
        return;
    Finding *finding = finding_add(check->judge, check->policy, RULE_BUDGET, WEIGHT_USUAL,
                                   (Topic){.kernel = check->kernel, .place = place},
                                   "'%s' is over budget on %s: %s\nit has %s %s, and the budget is %s%s",
                                   check->name, check->title, budget_keys[budget],
                                   number_grouped(check->scratch, used), figures[budget].unit,
                                   number_grouped(check->scratch, limit), kernel_check_basis_note(check));
    finding_add_fix(check->judge->arena, finding, "use at most %" PRId64 " %s", limit, figures[budget].unit);
    finding_add_fix(check->judge->arena, finding, "accept it with '%s: %" PRId64 "'", budget_keys[budget],
                    used);
}

// Thirds and sixths of an SM are typed as 33.3% and 66.7%.
static bool reaches(double fraction, Percentage least) {
    return fraction + 0.0005 >= least.fraction;
}

static void report_occupancy(const KernelCheck *check, const LaunchResult *launch, Percentage least) {
    Arena *scratch = check->scratch;
    const Attempt attempt = {&check->choice->gpu, check->kernel->needs, launch->config};
    Finding *finding = finding_add(
        check->judge, check->policy, RULE_BUDGET, WEIGHT_USUAL,
        (Topic){check->kernel, launch->label, least.place},
        "'%s' is over budget on %s: min_occupancy\nat block %s an SM holds %" PRId64
        " block%s, %s of its warps, and the budget is at least %s%s",
        check->name, check->title, dim3_text(scratch, launch->config.block), launch->blocks_per_sm,
        plural(launch->blocks_per_sm), wording_of_fraction(scratch, launch->occupancy),
        wording_of_fraction(scratch, least.fraction), kernel_check_basis_note(check));
    // Cuts one resource, a block at a time, until the budget is met.
    for (FixKind kind = FIX_REGISTERS; kind <= FIX_STATIC_SMEM; kind++) {
        Attempt cut = attempt;
        Fix last = {0};
        for (bool gained = true; gained && !reaches(attempt_occupancy(&cut).fraction, least);) {
            const Fixes steps = advice_for_occupancy(&cut);
            gained = false;
            for (size_t i = 0; i < steps.count; i++) {
                gained |= steps.items[i].kind == kind;
                last = steps.items[i].kind == kind ? steps.items[i] : last;
            }
            cut = gained ? fix_apply(&cut, last) : cut;
        }
        if (reaches(attempt_occupancy(&cut).fraction, least))
            finding_add_fix(check->judge->arena, finding, "%s", wording_of_step(scratch, &attempt, last));
    }
    finding_add_fix(check->judge->arena, finding, "accept it with 'min_occupancy: %d%%'",
                    (int)(launch->occupancy * 100));
}

static void check_occupancy(const KernelCheck *check, Percentage least, size_t first_launch,
                            size_t end_launch) {
    const KernelResult *kernel = check->kernel;
    bool is_unknown = first_launch == end_launch;
    for (size_t i = first_launch; i < end_launch; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        is_unknown |= launch->blocks_per_sm == UNKNOWN;
        if (launch->blocks_per_sm > 0 && !reaches(launch->occupancy, least))
            report_occupancy(check, launch, least);
    }
    if (is_unknown && kernel->basis != BASIS_LOWER_BOUND)
        report_unchecked(check, least.place, "min_occupancy",
                         "it needs a launch whose block and shared memory are known");
}

bool kernel_check_judge_budgets(const KernelCheck *check, const Match *match, size_t first_launch,
                                size_t end_launch) {
    const Entry *entry = match->entry;
    for (Budget budget = 0; budget < BUDGET_COUNT; budget++) {
        Scope scope;
        int64_t limit;
        if (!entry->budgets[budget])
            continue;
        scope_start(&scope, &check->policy->manifest->environment, &match->captures,
                    check->kernel->needs.launch_bounds, check->judge->error);
        if (!evaluate_number(&scope, entry->budgets[budget], budget_keys[budget], &limit))
            return kernel_check_blame(check);
        check_limit(check, budget, entry->budgets[budget]->place, limit);
    }
    // An entry with no launches of its own sets the budget for everyone else's.
    if (entry->min_occupancy.fraction > 0 && (first_launch < end_launch || !entry->launches.count))
        check_occupancy(check, entry->min_occupancy, entry->launches.count ? first_launch : 0,
                        entry->launches.count ? end_launch : check->kernel->launches.count);
    return true;
}
