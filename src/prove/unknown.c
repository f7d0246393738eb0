#include "prove/unknown.h"

#include "formula/formula_text.h"

bool unknown_blame_leaves(Prover *prover, Causes *causes, Formula formula, uint32_t traits, uint32_t groups) {
    const Pool *pool = &prover->pool;
    if (!formula_has(pool, formula, traits))
        return false;
    const FormulaList leaves = formula_leaves(pool->arena, &pool->terms, formula);
    for (size_t i = 0; i < leaves.count; i++) {
        const Term *leaf = formula_term(pool, leaves.items[i]);
        const Loss own = {leaf->op == OP_LOST ? LOSS_NOT_RECORDED : LOSS_GPU_INPUT, .detail = leaf->name};
        if (leaf->traits & traits && causes->count < MAX_CAUSES)
            causes_add(prover->arena, causes, leaf->loss ? leaf->loss : &own, groups);
    }
    return true;
}

void unknown_leave(Prover *prover, uint32_t groups, Formula blocker, LossReason otherwise) {
    Proof *proof = prover->proof;
    proof->unproved |= groups;
    proof->unknown |= groups;
    if (unknown_blame_leaves(prover, &proof->why, blocker, HAS_LOST | HAS_GPU_INPUT, groups))
        return;
    const char *inputs = formula_inputs_text(prover->pool.arena, &prover->pool.terms, blocker);
    causes_add(prover->arena, &proof->why, &(Loss){otherwise, .detail = *inputs ? inputs : NULL}, groups);
}

void unknown_leave_figures(Prover *prover, uint32_t groups, uint32_t blocking_groups, LossReason otherwise) {
    Formula all = FORMULA_ZERO;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        if (blocking_groups & 1U << figure_group_of(i))
            all = formula_apply(&prover->pool, OP_ADD, all, prover->figures[i]);
    unknown_leave(prover, groups, all, otherwise);
}
