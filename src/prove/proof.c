// A proof takes four steps. prover.c puts the target's facts and all that is stated into the formulas. Each
// figure that can then have only one value becomes that number. The search shows whether the launch is made
// at all. Last, demands.c proves each limit for the figures that are still formulas.
#include "prove/proof.h"

#include "gpu/fact_values.h"
#include "prove/demands.h"
#include "prove/doubt.h"
#include "prove/opt_in.h"
#include "prove/source_names.h"
#include "prove/variants.h"
#include "prove/witness.h"

// Finds whether the launch is made, and what a failure of its numbers would rest on.
static void check_reach(Prover *prover) {
    Proof *proof = prover->proof;
    const Goals reached = formulas_reached(prover->figures);
    const Goals agreed = goals_with(reached, prover->agreement, range_of(1));
    const Answer answer = prover_reach(prover, agreed, FORMULA_ZERO);
    proof->is_launched =
        answer != ANSWER_NO || search_solve(&prover->search, &reached, FORMULA_ZERO) != ANSWER_NO;
    doubt_find(prover, answer);
    if (answer != ANSWER_YES)
        return;
    if (STEPS_A_LAUNCH - prover->search.steps_left > STEPS_WORTH_A_HINT) {
        prover->search.hint = prover->search.values;
        prover->search.hint_count = prover->pool.terms.count;
    }
    proof->reached_by = witness_of(prover, FORMULA_ZERO);
    if (!prover->bound_figures || !witness_reaches(prover, prover->search.values))
        return;
    uint32_t open = 0;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        proof->confirmed |=
            prover->bound_figures & (1U << i | 1U << FIGURE_WHEN) ? 1U << figure_group_of(i) : 0;
        const bool is_settled = *config_figure(&prover->attempt.config, i) != UNKNOWN;
        open |= is_settled && formula_has(&prover->pool, prover->figures[i], HAS_INPUT | HAS_LOST)
                    ? 1U << figure_group_of(i)
                    : 0;
    }
    proof->confirmed &= ~open;
}

// Lists the inputs of the figures that are not proved. Those that describe the GPU come first, with any that
// decide whether the launch is made. A group that is unproved by no figure's own bound lists all its figures.
static void list_unbound(Prover *prover) {
    const uint32_t unproved = prover->proof->unproved;
    uint32_t open = prover->open_figures;
    uint32_t explained = 0;
    if (!unproved && !(prover->proof->excused && attempt_fails(&prover->attempt)))
        return;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        explained |= open & 1U << i ? 1U << figure_group_of(i) : 0;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        open |= unproved & ~explained & 1U << figure_group_of(i) ? 1U << i : 0;
    for (size_t pass = 0; pass < 2; pass++) {
        for (Figure i = 0; i < FIGURE_OPT_IN; i++)
            if (i < FIGURE_GRID ? !pass : open & 1U << i)
                prover_note_unbound(prover, prover->figures[i], !pass);
    }
}

// A launch with no formulas has nothing to search, and a library can have 100,000 of them.
static Proof proof_of_numbers(Arena *arena, const Launch *launch, const Needs *needs) {
    Proof proof = {.config = launch->config, .is_launched = true};
    proof.unproved = proof.unknown = unknown_groups(&proof.config, needs);
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        if (proof.unknown & 1U << group)
            causes_add(arena, &proof.why, launch_why_unknown(launch, group), launch->loss ? 0 : 1U << group);
    if (proof.config.grid.axis[0] == UNKNOWN)
        proof.assumes |= 1U << ASSUMES_GRID_X | 1U << ASSUMES_NOT_EMPTY;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        const int64_t number = *config_figure(&proof.config, i);
        proof.ranges[i] = number == UNKNOWN ? (Range){0, UINT32_MAX} : range_of(number);
    }
    return proof;
}

static Proof proof_of_formulas(Arena *arena, const Gpu *gpu, const Needs *needs, const Claim *claim) {
    Arena *scratch = arena_new();
    Proof proof = {0};
    Prover prover = {arena, &proof, pool_new(scratch), .attempt = {.gpu = gpu, .needs = *needs}};
    const bool can_judge = gpu->arch && needs->registers != UNKNOWN;
    prover.search = (Search){
        scratch,    &prover.pool.terms, STEPS_A_LAUNCH, fact_resident_blocks, .context = &prover.attempt,
        claim->memo};
    prover_start(&prover, claim);
    opt_in_simplify(&prover);
    if (formulas_settle(&prover.search, prover.figures, &prover.attempt.config)) {
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            proof.ranges[i] = prover.search.values[prover.figures[i]];
        check_reach(&prover);
    }
    proof.config = prover.attempt.config;
    if (proof.is_launched && can_judge) {
        witness_mend_reach(&prover);
        demands_prove(&prover);
        list_unbound(&prover);
    } else {
        proof.unproved = proof.unknown = unknown_groups(&proof.config, needs);
        if (!can_judge)
            causes_add(arena, &proof.why, loss_of(gpu->arch ? LOSS_KERNEL_FIGURES : LOSS_ARCHITECTURE), 0);
        prover_note_unbound(&prover, prover.figures[FIGURE_WHEN], true);
    }
    if (prover.bound_figures)
        proof.assumes |= 1U << ASSUMES_STATED;
    arena_free(scratch);
    return proof;
}

Proof proof_of(Arena *arena, const Gpu *gpu, const Needs *needs, const Claim *claim) {
    const Launch *only = !claim->source ? claim->stated : !claim->stated ? claim->source : NULL;
    Proof proof = only && !only->formulas ? proof_of_numbers(arena, only, needs)
                                          : proof_of_formulas(arena, gpu, needs, claim);
    if (proof.reads_sms && gpu->most_sms) {
        Gpu largest = *gpu;
        largest.sms = gpu->most_sms;
        const Proof other = proof_of_formulas(arena, &largest, needs, claim);
        proof_add_variant(arena, &proof, &other, &(Attempt){&largest, *needs, other.config});
    }
    if (claim->stated)
        proof.assumes |= 1U << ASSUMES_STATED;
    return proof;
}

bool proof_has_inputs(const Proof *proof, const Gpu *gpu, Error *error) {
    const Domain *empty = proof->empty_input;
    return !empty ||
           FAIL_AT(error, empty->place, "the range of '%.80s' is empty on %s", empty->name, gpu->name);
}
