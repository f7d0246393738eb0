#include "trace/export.h"

#include "formula/facts.h"
#include "trace/attributes.h"
#include "trace/name.h"
#include "trace/smem_query.h"
#include "util/text.h"

typedef struct {
    Tracer *tracer;
    Formula kernel;
    NumberMap done;
    LIST(NamedTerm) locals;
    Formula may_grow; // a query that it rests on may answer more in a later call
} Exporter;

// Leaves out of a figure what the path settles; and puts in, there and in the condition, what depends on the
// kernel.
static Formula settle(Exporter *exporter, Formula formula, Figure figure) {
    Tracer *tracer = exporter->tracer;
    uint32_t *slot =
        number_map_slot(&exporter->done, formula, figure < FIGURE_GRID ? figure : FIGURE_GRID, 0);
    if (*slot)
        return *slot - 1;
    Term term = tracer_term(tracer, formula);
    Formula result = figure == FIGURE_WHEN ? formula : value_here(tracer, formula);
    tracer->steps_left--;
    if (result != formula) {
        result = settle(exporter, result, figure);
    } else if (term.op == OP_OF_KERNEL && formula_is_number(&tracer->pool, term.operands[0])) {
        // An opt-in's amount may itself come of this answer, in an earlier call.
        *slot = value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_OPT_IN, NULL), value_of_gpu(tracer)) + 1;
        Formula may_grow;
        result = settle(exporter, smem_query_answer(tracer, exporter->kernel, term.operands[0], &may_grow),
                        figure);
        may_grow = settle(exporter, may_grow, figure);
        exporter->may_grow = formula_or(&tracer->pool, may_grow, exporter->may_grow);
    } else if (term.op == OP_OF_KERNEL) {
        result = term.operands[0] == exporter->kernel
                     ? settle(exporter, term.operands[1], figure)
                     : value_lost(tracer, (IntType){31, SIGN_UNSIGNED},
                                  BECAUSE(LOSS_CALL, "cudaFuncGetAttributes"),
                                  formula_fact(&tracer->pool, FACT_MAJOR));
    } else if (term.op == OP_LOST) {
        result = attributes_answer(tracer, formula, exporter->kernel, figure, &result)
                     ? settle(exporter, result, figure)
                     : formula;
    } else if (operation_arity(term.op)) {
        for (size_t i = 0; i < operation_arity(term.op); i++)
            term.operands[i] = settle(exporter, term.operands[i], figure);
        result = formula_rebuild(&tracer->pool, &term);
    }
    for (const LocalName *local = value_names(tracer, formula); local; local = local->earlier)
        PUSH(exporter->done.arena, &exporter->locals, (NamedTerm){local->name, result});
    *slot = result + 1;
    return result;
}

static bool has_local(const Formulas *formulas, NamedTerm local) {
    for (size_t i = 0; i < formulas->locals.count; i++)
        if (formulas->locals.items[i].formula == local.formula &&
            string_equals(formulas->locals.items[i].name, local.name))
            return true;
    return false;
}

static void keep_terms(Arena *arena, const Exporter *exporter, Copier *copier, Formulas *formulas) {
    const Terms *terms = &copier->to->terms;
    formulas->terms = formula_keep_terms(arena, copier->to);
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i].name)
            formulas->terms.items[i].name = string_copy(arena, terms->items[i].name);
    for (size_t i = 0; i < exporter->locals.count && formulas->locals.count < MAX_LOCALS; i++) {
        const uint32_t copy = number_map_get(&copier->done, exporter->locals.items[i].formula, 0, 0);
        const NamedTerm local = {exporter->locals.items[i].name, copy - 1};
        if (copy && terms->items[local.formula].op != OP_NUMBER && !has_local(formulas, local))
            PUSH(arena, &formulas->locals, (NamedTerm){string_copy(arena, local.name), local.formula});
    }
}

// Without all of its condition, a launch can still be proved, but not shown to fail.
static void lose_largest(Tracer *tracer, Draft *draft) {
    if (draft->doubts.count) {
        draft->doubts.count = 0;
        draft->is_tested_unseen = true;
        return;
    }
    Figure largest = FIGURE_ASSUMED;
    for (Figure i = 0; i < FIGURE_COUNT; i++)
        if (tracer_term(tracer, draft->figures[i]).size > tracer_term(tracer, draft->figures[largest]).size)
            largest = i;
    draft->is_tested_unseen |= largest < FIGURE_GRID;
    const Formula lost = largest < FIGURE_GRID ? FORMULA_ONE
                                               : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_TOO_LARGE, NULL),
                                                            draft->figures[largest]);
    if (largest < FIGURE_OPT_IN)
        draft->figures[largest] = lost;
    else
        formulas_set_opt_in(draft->figures, opt_in_unknown(&tracer->pool, lost));
}

void draft_export(Tracer *tracer, Draft *draft, Arena *arena, Launches *launches) {
    Arena *scratch = arena_new();
    Exporter exporter = {tracer, draft->kernel, .done.arena = scratch};
    Formulas formulas = {0};
    Pool pool;
    Copier copier;
    bool is_plain = !draft->is_tested_unseen && !draft->doubts.count;
    for (Figure i = 0; i < FIGURE_COUNT; i++)
        draft->figures[i] = settle(&exporter, draft->figures[i], i);
    for (size_t i = 0; i < draft->doubts.count; i++)
        draft->doubts.items[i].where = settle(&exporter, draft->doubts.items[i].where, FIGURE_WHEN);
    draft->figures[FIGURE_OPT_IN_LEAST] =
        formula_if(&tracer->pool, exporter.may_grow, formula_number(&tracer->pool, OPT_IN_UNSURE),
                   draft->figures[FIGURE_OPT_IN_LEAST]);
    for (Figure i = 0; i < FIGURE_COUNT; i++)
        is_plain &= formula_is_number(&tracer->pool, draft->figures[i]);
    const OptIn plain = opt_in_of_amount(&tracer->pool, draft->figures[FIGURE_OPT_IN]);
    is_plain &= plain.least == draft->figures[FIGURE_OPT_IN_LEAST] &&
                plain.stage == draft->figures[FIGURE_OPT_IN_STAGE];
    for (;; lose_largest(tracer, draft)) {
        pool = pool_new(scratch);
        copier = (Copier){&pool, &tracer->pool.terms, .done.arena = scratch};
        for (Figure i = 0; i < FIGURE_COUNT; i++)
            formulas.figures[i] = formula_copy(&copier, draft->figures[i]);
        formulas.doubts = doubts_copy(arena, &copier, draft->doubts);
        if (pool.terms.count <= MAX_FORMULA_TERMS)
            break;
    }
    Launch launch = draft->launch;
    Search search = {scratch, &pool.terms, .steps_left = REACH_STEPS};
    const Goals reached = formulas_reached(formulas.figures);
    // Each target is searched anyway, so this is only worth a little.
    if ((pool.terms.count > REACH_TERMS ||
         search_solve(&search, &reached, formulas.figures[FIGURE_WHEN]) != ANSWER_NO) &&
        formulas_settle(&search, formulas.figures, &launch.config)) {
        formulas.is_tested_unseen = draft->is_tested_unseen;
        keep_terms(arena, &exporter, &copier, &formulas);
        launch.formulas = is_plain ? NULL : COPY(arena, &formulas);
        launch.symbol = launch.symbol ? string_copy(arena, launch.symbol) : NULL;
        PUSH(arena, launches, launch);
    }
    arena_free(scratch);
}
