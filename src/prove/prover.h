// A launch's formulas, with one target's facts and the manifest's inputs and figures put in.
#pragma once

#include "prove/proof.h"

typedef struct {
    Arena *arena; // for what outlasts the search
    Proof *proof;
    Pool pool;
    Search search;
    Attempt attempt;
    Formula figures[FIGURE_COUNT];
    uint32_t bound_figures; // the set of those that a stated input went into, even as a number
    uint32_t open_figures;  // the set of those whose own bound was not proved
    Formula source_smem;    // before an entry's took its place
    Goals valid;            // it is reached, and no figure is empty or negative
    Formula agreement;      // two readings of one thing are equal
    LIST(NamedTerm) locals;
    NumberMap local_of; // a term -> 1 + its position there
    bool is_tested_unseen;
} Prover;

// Start the prover with its arena, proof, pool and search, and the attempt's GPU and needs.
void prover_start(Prover *prover, const Claim *claim);
// Solves goals that start with the launch being reached, whatever the search's focus_only.
Answer prover_reach(Prover *prover, Goals goals, Formula focus);
FigureGroup part_of_figure(Figure figure);
// In the source's names; NULL if it is too long to show.
const char *prover_text(Prover *prover, Formula formula);
// Adds to the proof's `unbound` the names under the formula, or only those that describe the GPU.
void prover_note_unbound(Prover *prover, Formula formula, bool only_of_gpu);

static inline bool prover_is_all_stated(const Prover *prover, Formula formula) {
    return formula_has(&prover->pool, formula, HAS_STATED) &&
           !formula_has(&prover->pool, formula, HAS_INPUT | HAS_LOST);
}
