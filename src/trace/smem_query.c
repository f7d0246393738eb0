#include "trace/smem_query.h"

#include "formula/facts.h"
#include "trace/attribute_log.h"
#include "trace/opt_in.h"

Formula smem_query_ask(Tracer *tracer, Formula smem) {
    Pool *pool = &tracer->pool;
    struct Attributes *log = tracer->attributes;
    const Formula usual = formula_fact(pool, FACT_KERNEL_DYNAMIC_SMEM);
    if (!log->has_hook)
        return usual;
    PUSH(tracer->arena, &log->queries, (Query){attributes_moment(tracer, FORMULA_ZERO), smem});
    return formula_apply(pool, OP_OF_KERNEL, formula_number(pool, (Wide)log->queries.count), usual);
}

// The limit where the largest amount is in force, or if that may not have been made, at least the default.
static Formula highest_limit(Pool *pool, OptIn state) {
    const Formula usual = formula_fact(pool, FACT_KERNEL_DYNAMIC_SMEM);
    const Formula is_enough = formula_apply(pool, OP_EQUAL, state.most, formula_number(pool, OPT_IN_ENOUGH));
    const Formula granted =
        formula_if(pool, is_enough, opt_in_most(pool),
                   formula_if(pool, opt_in_is_refused(pool, state.most), usual, state.most));
    return formula_if(pool, state.stage, granted, formula_apply(pool, OP_MAX, granted, usual));
}

Formula smem_query_answer(Tracer *tracer, Formula kernel, Formula number, Formula *may_grow) {
    Pool *pool = &tracer->pool;
    const Query query = tracer->attributes->queries.items[tracer_term(tracer, number).range.low - 1];
    const OptIn state = opt_in_at_query(tracer, &query.moment, kernel, query.smem, false);
    const Formula later =
        highest_limit(pool, opt_in_at_query(tracer, &query.moment, kernel, query.smem, true));
    const Formula most = highest_limit(pool, state);
    const Formula if_not_made =
        formula_apply(pool, OP_MIN, most, formula_fact(pool, FACT_KERNEL_DYNAMIC_SMEM));
    const Formula least =
        formula_apply(pool, OP_MIN, state.least, formula_if(pool, state.stage, most, if_not_made));
    *may_grow = formula_and(pool, query.smem ? formula_apply(pool, OP_LESS, most, query.smem) : FORMULA_ONE,
                            formula_apply(pool, OP_LESS, most, later));
    if (query.smem)
        *may_grow =
            formula_and(pool, *may_grow, formula_not(pool, formula_apply(pool, OP_LESS, later, query.smem)));
    if (least == most)
        return most;
    // Between the two it is lost, and as a value of the GPU's it is no ground for a failure.
    uint32_t *lost = number_map_slot(&tracer->attributes->positions, number, kernel, 1);
    *lost = *lost ? *lost : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_OPT_IN, NULL), value_of_gpu(tracer));
    return formula_if(pool, formula_apply(pool, OP_LESS, least, most),
                      formula_apply(pool, OP_MIN, formula_apply(pool, OP_MAX, *lost, least), most), most);
}
