#include "prove/doubt.h"

#include "prove/unknown.h"
#include "prove/witness.h"

void doubt_find(Prover *prover, Answer answer) {
    Causes *doubts = &prover->proof->doubts;
    if (answer != ANSWER_YES)
        causes_add(prover->arena, doubts, loss_of(answer == ANSWER_NO ? LOSS_CLOBBERED : LOSS_GAVE_UP), 0);
    else if (!witness_is_exact(prover, FORMULA_ZERO))
        causes_add(prover->arena, doubts, loss_of(LOSS_WRAP), 0);
    if (prover->is_tested_unseen)
        causes_add(prover->arena, doubts, loss_of(LOSS_TESTED_UNSEEN), 0);
    for (Figure i = 0; i < FIGURE_GRID; i++)
        unknown_blame_leaves(prover, doubts, prover->figures[i], HAS_GPU_INPUT, 0);
    prover->proof->is_doubted = doubts->count;
}

bool doubt_clouds(const Counterexamples *examples) {
    return formula_has(&examples->prover->pool, examples->all, HAS_GPU_INPUT);
}

bool doubt_excuses(const Counterexamples *examples) {
    return examples->prover->proof->is_doubted;
}

void doubt_leave_unknown(const Counterexamples *examples, FigureGroup group) {
    Proof *proof = examples->prover->proof;
    proof->unproved |= 1U << group;
    proof->unknown |= 1U << group;
    causes_add_all(examples->prover->arena, &proof->why, &proof->doubts);
}
