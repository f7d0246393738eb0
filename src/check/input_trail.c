#include "check/input_trail.h"

#include <inttypes.h>

#include "kernel/name.h"
#include "util/text.h"

typedef struct {
    const KernelCheck *check;
    const char *kernel; // its template's name
    Place place;        // the launch's
} InputTrail;

static void follow_terms(const InputTrail *trail, const Terms *terms);

// Each target, and each instantiation, mostly repeats the last.
static void record(const InputTrail *trail, const Domain *domain, bool replaces_local) {
    Judge *judge = trail->check->judge;
    if (!domain)
        return;
    const char *key =
        string_printf(trail->check->scratch, "%p %d %" PRIu32 " %s\n%s",
                      (const void *)trail->check->policy->manifest->inputs.items[domain->number],
                      replaces_local, trail->place.line, trail->place.file, trail->kernel);
    if (map_get(&judge->input_uses, key))
        return;
    judge->input_uses.arena = judge->arena;
    map_add(&judge->input_uses, string_copy(judge->arena, key));
    PUSH(judge->arena, &judge->results->input_uses,
         (InputUse){domain->name, domain->place, string_copy(judge->arena, trail->kernel), trail->place,
                    replaces_local});
    follow_terms(trail, &domain->terms);
}

static void follow_terms(const InputTrail *trail, const Terms *terms) {
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i].op == OP_INPUT)
            record(trail, bindings_find(trail->check->bindings, terms->items[i].name), false);
}

static void follow_launch(InputTrail *trail, const Launch *launch) {
    const Formulas *formulas = launch->formulas;
    if (!formulas)
        return;
    trail->place = launch->place;
    for (size_t i = 0; i < formulas->locals.count; i++)
        record(trail,
               bindings_find_for_local(trail->check->scratch, trail->check->bindings, &formulas->terms,
                                       formulas->locals.items[i]),
               true);
    follow_terms(trail, &formulas->terms);
}

void input_trail_record(const KernelCheck *check) {
    if (!check->policy->manifest->inputs.count)
        return;
    InputTrail trail = {check, .kernel = name_of_template(check->scratch, check->kernel->name)};
    for (size_t i = 0; i < check->plan->launches.count; i++)
        follow_launch(&trail, &check->plan->launches.items[i]);
    for (size_t i = 0; i < check->kernel->launches.count; i++)
        if (origins[check->kernel->launches.items[i].launch.origin].is_stated)
            follow_launch(&trail, &check->kernel->launches.items[i].launch);
}
