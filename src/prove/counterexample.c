#include "prove/counterexample.h"

Answer counterexamples_ask(const Counterexamples *examples, Goals goals) {
    return search_solve(&examples->prover->search, &goals, examples->all);
}

bool counterexamples_rule_out(const Counterexamples *examples, Goals goals) {
    Search *search = &examples->prover->search;
    search->is_hurried = search->hint != NULL;
    const Answer answer = counterexamples_ask(examples, goals);
    search->is_hurried = false;
    return answer == ANSWER_NO;
}

Attempt counterexample_attempt(const Counterexamples *examples) {
    const Prover *prover = examples->prover;
    const Bound *bound = examples->bound;
    Attempt attempt = prover->attempt;
    for (Figure figure = bound->first; figure < bound->end; figure++)
        if (*config_figure(&attempt.config, figure) == UNKNOWN)
            *config_figure(&attempt.config, figure) =
                figure_or_zero(prover_value(prover, prover->figures[figure]));
    if (bound->limit_kind == LIMIT_SHARED_MEMORY && !formula_is_number(&prover->pool, bound->limit)) {
        const Range opt_in = prover->search.values[prover->figures[FIGURE_OPT_IN]];
        attempt.config.opt_in = opt_in.high != OPT_IN_NONE;
        attempt.config.opt_in_bytes = opt_in.high < OPT_IN_ENOUGH ? (int64_t)opt_in.high : UNKNOWN;
    }
    return attempt;
}

bool counterexample_is_certain(const Counterexamples *examples, bool by_stated_alone) {
    Prover *prover = examples->prover;
    Range *values = prover->search.values;
    Goals goals = examples->kept;
    for (size_t i = 0; i < examples->inputs.count; i++)
        if (!by_stated_alone || formula_has(&prover->pool, examples->inputs.items[i], HAS_STATED))
            goals = goals_with(goals, examples->inputs.items[i], values[examples->inputs.items[i]]);
    const bool is_certain =
        !formula_has(&prover->pool, examples->all, HAS_LOST | (by_stated_alone ? HAS_INPUT : 0)) ||
        counterexamples_ask(examples, goals) == ANSWER_NO;
    prover->search.values = values;
    return is_certain;
}
