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

static void report_unchecked(const Trial *trial, Place place, const char *key, const char *cause) {
    finding_add(trial->judge, trial->policy, RULE_UNCHECKED, WEIGHT_USUAL,
                (Topic){.kernel = trial->kernel, .place = place}, "the %s of '%s' is unchecked on %s: %s",
                key, trial->name, trial->title, cause);
}

static void check_limit(const Trial *trial, Budget budget, Place place, int64_t limit) {
    const int64_t used = *(const int64_t *)((const char *)&trial->kernel->needs + figures[budget].offset);
    if (used == UNKNOWN || limit == UNKNOWN) {
        if (trial->kernel->basis != BASIS_LOWER_BOUND)
            report_unchecked(trial, place, budget_keys[budget],
                             limit == UNKNOWN ? "the budget has no value here" : figures[budget].why_unknown);
        return;
    }
    if (used <= limit)
        return;
    Finding *finding =
        finding_add(trial->judge, trial->policy, RULE_BUDGET, WEIGHT_USUAL,
                    (Topic){.kernel = trial->kernel, .place = place},
                    "'%s' is over budget on %s: %s\nit has %s %s, and the budget is %s%s", trial->name,
                    trial->title, budget_keys[budget], number_grouped(trial->scratch, used),
                    figures[budget].unit, number_grouped(trial->scratch, limit), trial_basis_note(trial));
    finding_add_fix(trial->judge->arena, finding, "use at most %" PRId64 " %s", limit, figures[budget].unit);
    finding_add_fix(trial->judge->arena, finding, "accept it with '%s: %" PRId64 "'", budget_keys[budget],
                    used);
}

// Thirds and sixths of an SM are typed as 33.3% and 66.7%.
static bool reaches(double fraction, Percentage least) {
    return fraction + 0.0005 >= least.fraction;
}

static void report_occupancy(const Trial *trial, const LaunchResult *launch, Percentage least) {
    Arena *scratch = trial->scratch;
    const Attempt attempt = {&trial->choice->gpu, trial->kernel->needs, launch->config};
    Finding *finding = finding_add(
        trial->judge, trial->policy, RULE_BUDGET, WEIGHT_USUAL,
        (Topic){trial->kernel, launch->label, least.place},
        "'%s' is over budget on %s: min_occupancy\nat block %s an SM holds %" PRId64
        " block%s, %s of its warps, and the budget is at least %s%s",
        trial->name, trial->title, dim3_text(scratch, launch->config.block), launch->blocks_per_sm,
        plural(launch->blocks_per_sm), wording_of_fraction(scratch, launch->occupancy),
        wording_of_fraction(scratch, least.fraction), trial_basis_note(trial));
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
            finding_add_fix(trial->judge->arena, finding, "%s", wording_of_step(scratch, &attempt, last));
    }
    finding_add_fix(trial->judge->arena, finding, "accept it with 'min_occupancy: %d%%'",
                    (int)(launch->occupancy * 100));
}

static void check_occupancy(const Trial *trial, Percentage least, size_t first_launch, size_t end_launch) {
    const KernelResult *kernel = trial->kernel;
    bool is_unknown = first_launch == end_launch;
    for (size_t i = first_launch; i < end_launch; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        is_unknown |= launch->blocks_per_sm == UNKNOWN;
        if (launch->blocks_per_sm > 0 && !reaches(launch->occupancy, least))
            report_occupancy(trial, launch, least);
    }
    if (is_unknown && kernel->basis != BASIS_LOWER_BOUND)
        report_unchecked(trial, least.place, "min_occupancy",
                         "it needs a launch whose block and shared memory are known");
}

bool trial_judge_budgets(const Trial *trial, const Match *match, size_t first_launch, size_t end_launch) {
    const Entry *entry = match->entry;
    for (Budget budget = 0; budget < BUDGET_COUNT; budget++) {
        Scope scope;
        int64_t limit;
        if (!entry->budgets[budget])
            continue;
        scope_start(&scope, &trial->policy->manifest->environment, &match->captures,
                    trial->kernel->needs.launch_bounds, trial->judge->error);
        if (!evaluate_number(&scope, entry->budgets[budget], budget_keys[budget], &limit))
            return trial_blame(trial);
        check_limit(trial, budget, entry->budgets[budget]->place, limit);
    }
    // An entry with no launches of its own sets the budget for everyone else's.
    if (entry->min_occupancy.fraction > 0 && (first_launch < end_launch || !entry->launches.count))
        check_occupancy(trial, entry->min_occupancy, entry->launches.count ? first_launch : 0,
                        entry->launches.count ? end_launch : trial->kernel->launches.count);
    return true;
}
