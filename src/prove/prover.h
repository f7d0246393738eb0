// The state of one proof: a launch's formulas, with one target's facts and all that is stated put in.
#pragma once

#include "formula/unwrapped.h"
#include "prove/claim.h"
#include "prove/limits.h"

#define FROM(low) ((Range){low, WIDE_LIMIT})
#define UP_TO(high) ((Range){-WIDE_LIMIT, high})

typedef struct {
    Arena *arena; // for what outlasts the search
    Proof *proof;
    Pool pool;
    Search search;
    Attempt attempt;
    Formula figures[FIGURE_COUNT];
    uint32_t bound_figures; // the set of those that a stated input went into, even as a number
    uint32_t open_figures;  // the set of those whose own bound was not proved
    Formula source_smem;    // before a stated figure took its place
    Goals valid;            // the launch is reached, and no figure is empty or negative
    Formula within; // the inputs keep to the ceilings, the floors and what is assumed of dimensions so far
    bool has_edge_on_formula;  // one of those ceilings or floors is on more than an input
    Formula breaks_whole_grid; // the grid does not suit the cluster, or cannot be resident at once
    Formula agreement;         // all readings of one input are equal
    LIST(NamedTerm) locals;
    NumberMap local_of; // a term -> 1 + its position among the locals
    Doubts doubts;
    bool is_tested_unseen;
    bool has_no_witness; // every failure is in doubt
    bool needs_wrap;     // the bound in hand had a counterexample, but not one that witness_is_exact
} Prover;

// Start the prover with its arena, proof, pool and search, and the attempt's GPU and needs.
void prover_start(Prover *prover, const Claim *claim);
// Solves goals whose first two are that the launch is reached. All of them count, whatever the focus is.
Answer prover_reach(Prover *prover, Goals goals, Formula focus);

// The grid's or the block's size, from the first of its figures.
Formula prover_volume(Prover *prover, Figure first);
// formula_unwrapped, whose terms keep the names that the source's locals give them.
Unwrapped prover_unwrapped(Prover *prover, Formula formula);

// The least that the term is in the last answer.
static inline int64_t prover_value(const Prover *prover, Formula formula) {
    return (int64_t)wide_max(wide_min(prover->search.values[formula].low, INT64_MAX), INT64_MIN);
}

// Whether it has stated inputs, and no other unknown leaf.
static inline bool prover_is_all_stated(const Prover *prover, Formula formula) {
    return formula_has(&prover->pool, formula, HAS_STATED) &&
           !formula_has(&prover->pool, formula, HAS_INPUT | HAS_LOST);
}
