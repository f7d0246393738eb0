#include "prove/variants.h"

#include <string.h>

// The set of FigureGroup that are shown to fail.
static uint32_t failing_groups(const Proof *proof, const Attempt *attempt) {
    uint32_t groups = 0;
    for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT; limit_kind++)
        if (cause_is_failure(limits_check(attempt, limit_kind).cause))
            groups |= 1U << figure_group_of_limit(limit_kind);
    for (size_t i = 0; i < proof->failures.count; i++)
        groups |= 1U << figure_group_of_limit(proof->failures.items[i].limit_kind);
    return groups;
}

void proof_add_variant(Arena *arena, Proof *proof, const Proof *other, const Attempt *largest) {
    if (!other->is_launched)
        return;
    const uint32_t failing = failing_groups(other, largest);
    // Its numbers will be put to the smallest chip, which does not make this launch.
    if (!proof->is_launched) {
        proof->is_launched = true;
        proof->config = failing || other->config.cooperative ? launch_config_default() : other->config;
        memcpy(proof->ranges, other->ranges, sizeof proof->ranges);
    }
    proof->unproved |= other->unproved | failing;
    proof->unknown |= other->unknown | failing;
    proof->assumes |= other->assumes;
    causes_add_all(arena, &proof->why, &other->why);
    if (failing)
        causes_add(arena, &proof->why, loss_of(LOSS_NEAR_LIMIT), failing);
    PUSH_ALL(arena, &proof->ceilings, other->ceilings);
    PUSH_ALL(arena, &proof->floors, other->floors);
}
