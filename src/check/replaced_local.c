// The kernel is judged again with those locals unnamed, so that no input can replace them. A failure that
// only this finds was taken away.
#include "check/replaced_local.h"

#include <inttypes.h>

#include "check/merge.h"
#include "check/rehearsal.h"
#include "util/text.h"

typedef LIST(const Domain *) Domains;

// The input at the top that replaces the local, or NULL.
static const Domain *replacing_input(const KernelCheck *check, const Formulas *formulas, NamedTerm local) {
    const Domain *domain = bindings_find_for_local(check->scratch, check->bindings, &formulas->terms, local);
    return domain && check->policy->manifest->inputs.items[domain->number]->is_top ? domain : NULL;
}

static Domains replacing_inputs(const KernelCheck *check) {
    Domains domains = {0};
    Map seen = {.arena = check->scratch};
    for (size_t i = 0; i < check->plan->launches.count; i++) {
        const Formulas *formulas = check->plan->launches.items[i].formulas;
        for (size_t j = 0; formulas && j < formulas->locals.count; j++) {
            const Domain *domain = replacing_input(check, formulas, formulas->locals.items[j]);
            if (domain && map_add(&seen, domain->name))
                PUSH(check->scratch, &domains, domain);
        }
    }
    return domains;
}

// The launch, with no local that an input at the top replaces, but for those of `kept`, which may be NULL.
static Launch without_replacements(const KernelCheck *check, Launch launch, const Domain *kept) {
    const Formulas *all = launch.formulas;
    if (!all)
        return launch;
    Formulas *own = COPY(check->scratch, all);
    memset(&own->locals, 0, sizeof own->locals);
    for (size_t i = 0; i < all->locals.count; i++) {
        const Domain *domain = replacing_input(check, all, all->locals.items[i]);
        if (!domain || domain == kept)
            PUSH(check->scratch, &own->locals, all->locals.items[i]);
    }
    launch.formulas = own;
    return launch;
}

static Results rehearse(const KernelCheck *check, const Domain *kept) {
    Plan plan = *check->plan;
    plan.launches = (Launches){0};
    for (size_t i = 0; i < check->plan->launches.count; i++)
        PUSH(check->scratch, &plan.launches,
             without_replacements(check, check->plan->launches.items[i], kept));
    Rehearsal rehearsal;
    rehearsal_start(&rehearsal, check);
    rehearsal.check.plan = &plan;
    // The real run has shown that the manifest has no mistake.
    kernel_check_add_launches(&rehearsal.check, NEW(check->scratch, size_t, plan.matches.count + 1));
    rehearsal_end(&rehearsal);
    return rehearsal.results;
}

static const char *key_of(Arena *arena, const Finding *finding) {
    return string_printf(arena, "%d %" PRIu32 " %s", finding->rule, finding->place.line, finding->place.file);
}

static Map failures_of(Arena *arena, const Results *results, size_t first) {
    Map keys = {.arena = arena};
    for (size_t i = first; i < results->findings.count; i++)
        if (finding_shows_failure(&results->findings.items[i]))
            map_add(&keys, key_of(arena, &results->findings.items[i]));
    return keys;
}

// The first input that takes the failure away by itself, or else the first of all. `left` has, for each
// input, the failures that remain when only it replaces locals, and is filled in as they are needed.
static const Domain *culprit_of(const KernelCheck *check, Domains inputs, Map *left, const char *key) {
    for (size_t i = 0; inputs.count > 1 && i < inputs.count; i++) {
        if (!left[i].arena) {
            const Results results = rehearse(check, inputs.items[i]);
            left[i] = failures_of(check->scratch, &results, 0);
        }
        if (!map_get(&left[i], key))
            return inputs.items[i];
    }
    return inputs.items[0];
}

void replaced_local_check(const KernelCheck *check, size_t first_finding) {
    if (!check->policy->manifest->top_inputs.table || !kernel_check_can_judge(check))
        return;
    const Domains inputs = replacing_inputs(check);
    if (!inputs.count)
        return;
    const Results unreplaced = rehearse(check, NULL);
    Map known = failures_of(check->scratch, check->judge->results, first_finding);
    Map *left = NEW(check->scratch, Map, inputs.count);
    for (size_t i = 0; i < unreplaced.findings.count; i++) {
        const Finding *failure = &unreplaced.findings.items[i];
        const char *key = key_of(check->scratch, failure);
        if (!finding_shows_failure(failure) || !map_add(&known, key))
            continue;
        const Domain *input = culprit_of(check, inputs, left, key);
        kernel_check_add(check,
                         (Details){RULE_STALE_ENTRY, FOUND_REPLACED_LOCAL, WEIGHT_ADVICE,
                                   .place = input->place, .name = input->name, .hidden = failure->details});
    }
}
