#include "prove/proof.h"

#include "gpu/fact_values.h"
#include "prove/breach.h"
#include "prove/demands.h"
#include "prove/opt_in.h"

enum { STEPS_A_LAUNCH = 2000000, STEPS_WORTH_A_HINT = 10000 };

FigureGroup figure_group_of_limit(LimitKind limit_kind) {
    return limit_kind == LIMIT_GRID || limit_kind == LIMIT_COOPERATIVE ? GROUP_GRID
           : limit_kind == LIMIT_SHARED_MEMORY                         ? GROUP_SMEM
           : limit_kind == LIMIT_CLUSTER                               ? GROUP_CLUSTER
                                                                       : GROUP_BLOCK;
}

RuleId rule_of_problem(LimitKind limit_kind, Cause cause) {
    static const RuleId by_aspect[LIMIT_KIND_COUNT] = {
        [LIMIT_THREADS] = RULE_BLOCK_SIZE,          [LIMIT_GRID] = RULE_GRID_SIZE,
        [LIMIT_SHARED_MEMORY] = RULE_SHARED_MEMORY, [LIMIT_STACK] = RULE_LOCAL_MEMORY,
        [LIMIT_PARAMETERS] = RULE_PARAMETERS,       [LIMIT_CLUSTER] = RULE_CLUSTER,
        [LIMIT_COOPERATIVE] = RULE_COOPERATIVE};
    if (cause == CAUSE_REQUIRED_BLOCK || cause == CAUSE_LAUNCH_BOUNDS)
        return RULE_LAUNCH_BOUNDS;
    if (cause == CAUSE_THREAD_REGISTERS || cause == CAUSE_BLOCK_REGISTERS)
        return RULE_REGISTERS;
    const bool lacks_figure =
        cause == DOUBT_MEMORY_UNKNOWN || cause == DOUBT_CLUSTER_SIZE || cause == DOUBT_SMS_UNKNOWN;
    return lacks_figure ? RULE_UNCHECKED : by_aspect[limit_kind];
}

static void check_reach(Prover *prover) {
    Proof *proof = prover->proof;
    const Formula when = prover->figures[FIGURE_WHEN];
    const Goals reached = formulas_reached(prover->figures);
    const Goals agreed = goals_with(reached, prover->agreement, range_of(1));
    const Answer answer = prover_reach(prover, agreed, FORMULA_ZERO);
    proof->is_launched =
        answer != ANSWER_NO || search_solve(&prover->search, &reached, FORMULA_ZERO) != ANSWER_NO;
    proof->is_doubted = answer != ANSWER_YES || prover->is_tested_unseen ||
                        formula_has(&prover->pool, when, HAS_GPU_INPUT) ||
                        formula_has(&prover->pool, prover->figures[FIGURE_ASSUMED], HAS_GPU_INPUT);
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
            prover->bound_figures & (1U << i | 1U << FIGURE_WHEN) ? 1U << part_of_figure(i) : 0;
        const bool is_settled = *config_figure(&prover->attempt.config, i) != UNKNOWN;
        open |= is_settled && formula_has(&prover->pool, prover->figures[i], HAS_INPUT | HAS_LOST)
                    ? 1U << part_of_figure(i)
                    : 0;
    }
    proof->confirmed &= ~open;
}

static void list_unbound(Prover *prover, Formula is_opt_in_wrong) {
    const uint32_t unproved = prover->proof->unproved;
    uint32_t open = prover->open_figures;
    uint32_t explained = 0;
    bool is_settled = !unproved;
    for (LimitKind limit_kind = 0; prover->proof->is_doubted && limit_kind < LIMIT_KIND_COUNT; limit_kind++)
        is_settled &= !demands_fail_by_numbers(prover, limit_kind);
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        explained |= open & 1U << i ? 1U << part_of_figure(i) : 0;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        open |= unproved & ~explained & 1U << part_of_figure(i) ? 1U << i : 0;
    for (size_t pass = 0; !is_settled && pass < 2; pass++) {
        for (Figure i = 0; i < FIGURE_OPT_IN; i++)
            if (i < FIGURE_GRID ? !pass : open & 1U << i)
                prover_note_unbound(prover, prover->figures[i], !pass);
        if (unproved & 1U << GROUP_SMEM)
            prover_note_unbound(prover, is_opt_in_wrong, !pass);
    }
}

Proof proof_of(Arena *arena, const Gpu *gpu, const Needs *needs, const Claim *claim) {
    Arena *scratch = arena_new();
    Proof proof = {0};
    Prover prover = {arena, &proof, pool_new(scratch), .attempt = {.gpu = gpu, .needs = *needs}};
    const bool can_judge = gpu->arch && needs->registers != UNKNOWN;
    prover.search = (Search){
        scratch,    &prover.pool.terms, STEPS_A_LAUNCH, fact_resident_blocks, .context = &prover.attempt,
        claim->memo};
    prover_start(&prover, claim);
    const Formula is_opt_in_wrong = opt_in_simplify(&prover);
    if (formulas_settle(&prover.search, prover.figures, &prover.attempt.config)) {
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            proof.ranges[i] = prover.search.values[prover.figures[i]];
        check_reach(&prover);
    }
    proof.config = prover.attempt.config;
    if (proof.is_launched && can_judge) {
        demands_prove(&prover, is_opt_in_wrong);
        list_unbound(&prover, is_opt_in_wrong);
    } else {
        proof.unproved = proof.unknown = unknown_groups(&proof.config, needs);
        prover_note_unbound(&prover, prover.figures[FIGURE_WHEN], true);
    }
    arena_free(scratch);
    return proof;
}

bool proof_has_inputs(const Proof *proof, const Gpu *gpu, Error *error) {
    const StatedInput *empty = proof->empty_input;
    return !empty || FAIL_AT(error, empty->name.place, "the range of '%.80s' is empty on %s",
                             empty->name.text, gpu->name);
}
