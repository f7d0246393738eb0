#include "check/budget.h"

// Thirds and sixths of an SM are typed as 33.3% and 66.7%.
static const double TYPING_ERROR = 0.0005;

static void check_limit(const KernelCheck *check, Budget budget, Place place, int64_t limit) {
    const Needs *needs = &check->kernel->needs;
    const int64_t figures[BUDGET_COUNT] = {[BUDGET_REGISTERS] = needs->registers,
                                           [BUDGET_STATIC_SMEM] = needs->static_smem,
                                           [BUDGET_STACK] = needs->stack,
                                           [BUDGET_SPILL_BYTES] = needs->spill_bytes};
    const int64_t used = figures[budget];
    if (used != UNKNOWN && limit != UNKNOWN) {
        if (used > limit)
            kernel_check_add(check, (Details){RULE_BUDGET, FOUND_OVER_BUDGET, .place = place,
                                              .budget = budget, .problem = {.asked = used, .limit = limit}});
    } else if (check->kernel->basis != BASIS_LOWER_BOUND) {
        kernel_check_add(check, (Details){RULE_UNCHECKED,
                                          limit == UNKNOWN ? FOUND_BUDGET_UNKNOWN : FOUND_FIGURE_UNKNOWN,
                                          .place = place, .budget = budget});
    }
}

static void check_occupancy(const KernelCheck *check, Percentage least, size_t first_launch,
                            size_t end_launch) {
    const KernelResult *kernel = check->kernel;
    const double enough = least.fraction - TYPING_ERROR;
    bool is_unknown = first_launch == end_launch && !kernel->not_launched;
    for (size_t i = first_launch; i < end_launch; i++) {
        const LaunchResult *result = &kernel->launches.items[i];
        const Attempt attempt = {&check->choice->gpu, kernel->needs, result->launch.config};
        is_unknown |= result->blocks_per_sm == UNKNOWN;
        if (result->blocks_per_sm > 0 && result->occupancy < enough)
            kernel_check_add(check, (Details){RULE_BUDGET, FOUND_LOW_OCCUPANCY, .place = least.place,
                                              .launch = result, .fraction = least.fraction,
                                              .fixes = advice_to_reach(&attempt, enough)});
    }
    if (is_unknown && kernel->basis != BASIS_LOWER_BOUND)
        kernel_check_add(check, (Details){RULE_UNCHECKED, FOUND_OCCUPANCY_UNKNOWN, .place = least.place});
}

bool budget_check(const KernelCheck *check, const Match *match, size_t first_launch, size_t end_launch) {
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
