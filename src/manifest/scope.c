// The state of one evaluation, and its turns through the alternatives.
#include "manifest/evaluate.h"

void scope_start(Scope *scope, Environment *environment, const Captures *captures, int64_t launch_bounds,
                 Error *error) {
    *scope = (Scope){environment, captures, launch_bounds, .error = error};
    environment->round++;
}

bool scope_next_combination(Scope *scope) {
    scope->environment->round++;
    scope->choices_met = 0;
    for (; scope->choice_count; scope->choice_count--)
        if (++scope->choices[scope->choice_count - 1].taken < scope->choices[scope->choice_count - 1].count)
            return true;
    return false;
}

bool evaluate_is_in_budget(const Environment *environment, Place place, Error *error) {
    // 10,000 launches take under 200,000.
    return environment->steps <= 2000000 || FAIL_AT(error, place,
                                                    "with every one_of expanded, the manifest takes more "
                                                    "than the limit of 2,000,000 steps to evaluate");
}
