// If no input breaks a bound, it is proved. Otherwise the outcome depends on whether the program meant to
// keep it. With a limit of 896 threads:
//
//     min(n, 512)     no input breaks it                                proved
//     min(n, 1024)    the program caps it, and the cap is too high      fails, with the witness n = 897
//     n               nothing caps it, so its callers have to           a ceiling of n <= 896
//     min(?, 1024)    only a lost value breaks it                       unknown
//
// Almost any grid's x passes its limit for some 64-bit size that no GPU could hold. So where that neither
// fails nor is proved, it gets no ceiling: the proof says that it assumes it.
#include "prove/bound.h"

#include "prove/ceiling.h"
#include "prove/doubt.h"
#include "prove/unknown.h"
#include "prove/witness.h"

// The goals of a valid launch, less the inputs that overflow on the way to these figures. Stated inputs are
// never left out.
static Goals without_overflow(const Prover *prover, Figure first, Figure end) {
    Goals goals = prover->valid;
    for (Goal *goal = &goals.items[FIGURE_GRID]; goal < goals.items + goals.count; goal++)
        for (Figure i = first; i < end; i++)
            if (goal->formula == prover->figures[i] && !prover_is_all_stated(prover, goal->formula))
                *goal = (Goal){FROM(goal->range.low), goal->formula, true};
    return goals;
}

// Of the goals that make a launch valid, it keeps only those on the bound's own figures.
static void drop_other_figures(const Counterexamples *examples, Goals *goals) {
    const Prover *prover = examples->prover;
    for (size_t i = FIGURE_GRID; i < prover->valid.count; i++) {
        bool is_own = false;
        for (Figure figure = examples->bound->first; figure < examples->bound->end; figure++)
            is_own |= prover->valid.items[i].formula == prover->figures[figure];
        if (!is_own)
            goals->items[i] = (Goal){RANGE_ALL, .formula = FORMULA_ONE};
    }
}

// With a stated range for each of its inputs, it is a bound like any other.
static bool is_open_grid_x(const Prover *prover, const Bound *bound) {
    return bound->kind == BOUND_LIMIT && bound->limit_kind == LIMIT_GRID && bound->first == FIGURE_GRID &&
           !prover_is_all_stated(prover, bound->value);
}

// A 64-bit size that is divided a few times is near this limit too, so here no type bounds an input at all.
static bool is_grid_x_capped(Prover *prover, Formula value, Formula path) {
    Search *search = &prover->search;
    const Goals goals =
        goals_with(goals_with((Goals){0}, prover->figures[FIGURE_WHEN], range_of(1)), path, range_of(1));
    search->ignores_types = search->ignores_masks = true;
    const bool has_cap =
        search_narrow(search, &goals) && search->values[value].high < (Wide)1 << UNCAPPED_GRID_BITS;
    search->ignores_types = search->ignores_masks = false;
    return has_cap;
}

// Whether the program or the manifest sets out to bound the value, as a `min` or an `if` does. These bound it
// only by the way, and do not count: its type, an assert, another figure's need to be positive, and a total
// that an input divides, as in 4096 / n.
static bool is_capped(const Counterexamples *examples, Formula value, Formula path) {
    Prover *prover = examples->prover;
    if (!formula_has(&prover->pool, value, HAS_INPUT))
        return true;
    if (is_open_grid_x(prover, examples->bound))
        return is_grid_x_capped(prover, value, path);
    const Term *core = formula_term(&prover->pool, formula_core(&prover->pool, value));
    if ((core->op == OP_DIVIDE || core->op == OP_SHIFT_RIGHT) &&
        formula_is_number(&prover->pool, core->operands[0]) &&
        formula_has(&prover->pool, core->operands[1], HAS_INPUT) &&
        !formula_has(&prover->pool, core->operands[1], HAS_STATED))
        return false;
    Goals goals = goals_with(without_overflow(prover, FIGURE_GRID, FIGURE_CLUSTER), path, range_of(1));
    goals.items[FIGURE_ASSUMED].formula = FORMULA_ONE;
    drop_other_figures(examples, &goals);
    prover->search.ignores_types = true;
    const bool is_bounded = counterexamples_rule_out(examples, goals_with(goals, value, FROM(UNCAPPED)));
    // A launch that only a conversion leads to is not reached at all here, and that shows no cap.
    const bool has_cap =
        is_bounded && counterexamples_ask(
                          examples, goals_with(goals, examples->bound->is_broken, range_of(1))) == ANSWER_YES;
    prover->search.ignores_types = false;
    return has_cap;
}

// One arm of a choice may be capped too high, though another is not capped at all.
static bool has_failing_arm(const Counterexamples *examples, Formula value, Formula path, size_t *arms) {
    Pool *pool = &examples->prover->pool;
    const Term term = *formula_term(pool, value);
    if (operation_arity(term.op) == 1)
        return has_failing_arm(examples, term.operands[0], path, arms);
    for (size_t i = 1; term.op == OP_IF && i <= 2 && ++*arms <= MAX_ARMS_TRIED; i++) {
        const Formula own =
            formula_and(pool, path, i == 1 ? term.operands[0] : formula_not(pool, term.operands[0]));
        if (is_capped(examples, term.operands[i], own)
                ? witness_find(examples, own, false)
                : has_failing_arm(examples, term.operands[i], own, arms))
            return true;
    }
    return false;
}

// A proof may leave out only the overflows in the bound's own figures. A witness must be free of any.
static Counterexamples counterexamples_of(Prover *prover, const Bound *bound) {
    Pool *pool = &prover->pool;
    Formula all = formula_apply(pool, OP_ADD, bound->value, bound->is_broken);
    if (bound->limit_kind == LIMIT_SHARED_MEMORY)
        all = formula_apply(pool, OP_ADD, all, prover->figures[FIGURE_OPT_IN]);
    const Goals reached = formulas_reached(prover->figures);
    const bool is_empty = bound->kind == BOUND_EMPTY;
    const Goals base =
        goals_with(is_empty ? reached : without_overflow(prover, bound->first, bound->end), all, RANGE_ALL);
    Goals failing = goals_with(is_empty ? reached : without_overflow(prover, FIGURE_GRID, FIGURE_CLUSTER),
                               all, RANGE_ALL);
    failing = goals_with(goals_with(failing, bound->is_broken, range_of(1)), prover->agreement, range_of(1));
    return (Counterexamples){prover,
                             bound,
                             all,
                             goals_with(base, bound->is_broken, range_of(1)),
                             goals_with(base, bound->is_broken, range_of(0)),
                             .failing = failing};
}

// Where the way to the launch is too hard to search, a ceiling that holds on any way is still a ceiling.
static bool has_ceiling(const Counterexamples *examples) {
    Prover *prover = examples->prover;
    prover->search.gave_up = false;
    if (ceiling_find(examples))
        return true;
    if (!prover->search.gave_up)
        return false;
    Counterexamples plain = *examples;
    drop_other_figures(examples, &plain.broken);
    drop_other_figures(examples, &plain.kept);
    for (size_t i = 0; i < FIGURE_GRID; i++)
        plain.broken.items[i].formula = plain.kept.items[i].formula = FORMULA_ONE;
    prover->search.steps_left = figure_max(prover->search.steps_left, STEPS_FOR_PLAIN_CEILING);
    return ceiling_find(&plain);
}

// Says why a bound that some values break has neither a witness nor a ceiling.
static void leave_unknown(const Counterexamples *examples, FigureGroup group, bool is_closed) {
    Prover *prover = examples->prover;
    Proof *proof = prover->proof;
    const bool is_plain = !formula_has(&prover->pool, examples->all, HAS_LOST) && !doubt_clouds(examples);
    if (is_plain && is_closed && doubt_excuses(examples)) {
        doubt_leave_unknown(examples, group);
    } else if (is_plain && proof->dismissed & 1U << group) {
        unknown_leave(prover, 1U << group, FORMULA_ZERO, LOSS_RUNTIME);
    } else {
        unknown_leave(prover, 1U << group, examples->all,
                      examples->inputs.count > MAX_WITNESS_INPUTS ? LOSS_TOO_LARGE
                      : prover->needs_wrap                        ? LOSS_WRAP
                      : prover->search.gave_up                    ? LOSS_GAVE_UP
                                                                  : LOSS_OPEN_INPUT);
    }
}

static void assume_grid_x(Prover *prover, const Bound *bound) {
    Pool *pool = &prover->pool;
    const Formula is_past =
        formula_apply(pool, OP_LESS, bound->limit, prover_unwrapped(prover, bound->value).value);
    prover->proof->assumes |= 1U << ASSUMES_GRID_X;
    prover->within = formula_and(pool, formula_not(pool, is_past), prover->within);
}

static void settle(const Counterexamples *examples, FigureGroup group) {
    Prover *prover = examples->prover;
    const Bound *bound = examples->bound;
    const bool is_stated = formula_has(&prover->pool, examples->all, HAS_STATED);
    const bool is_clear =
        (examples->sure || !doubt_clouds(examples)) && examples->inputs.count <= MAX_WITNESS_INPUTS;
    const bool may_fail = is_clear && !(prover->proof->dismissed & 1U << group) && examples->sure;
    if (bound->kind == BOUND_EMPTY) {
        if (!(may_fail && witness_find(examples, FORMULA_ONE, true)) &&
            prover_is_all_stated(prover, examples->all))
            leave_unknown(examples, group, true);
        return;
    }
    // An opt-in that is too small for every size but 0 leaves no room for a ceiling.
    const Goals kept =
        bound->limit_kind == LIMIT_SHARED_MEMORY && formula_has(&prover->pool, bound->limit, HAS_INPUT)
            ? goals_with(examples->kept, bound->value, FROM(1))
            : examples->kept;
    const bool is_assumed = is_open_grid_x(prover, bound);
    const bool is_closed = is_clear && (is_capped(examples, bound->value, FORMULA_ONE) ||
                                        (!is_assumed && counterexamples_rule_out(examples, kept)));
    if (may_fail && (is_closed ? witness_find(examples, FORMULA_ONE, false)
                               : (is_stated && witness_find(examples, FORMULA_ONE, true)) ||
                                     has_failing_arm(examples, bound->value, FORMULA_ONE, &(size_t){0})))
        return;
    if (is_assumed) {
        assume_grid_x(prover, bound);
        return;
    }
    prover->proof->unproved |= 1U << group;
    prover->open_figures |= (1U << bound->end) - (1U << bound->first);
    if (!is_clear || is_closed || doubt_clouds(examples) || bound->kind != BOUND_LIMIT ||
        !has_ceiling(examples))
        leave_unknown(examples, group, is_closed);
}

// Whether a wrap lies under a cap in the formula, or changes an input's sign. Each term comes after its
// operands, so one pass tells.
static bool has_capped_wrap(const Pool *pool, Formula formula) {
    enum { WRAPS = 1, CAPS_A_WRAP = 2 };
    uint8_t *marks = NEW(pool->arena, uint8_t, formula + 1);
    for (Formula i = 0; i <= formula; i++) {
        const Term *term = formula_term(pool, i);
        const uint8_t below = marks[term->operands[0]] | marks[term->operands[1]] | marks[term->operands[2]];
        marks[i] = below | (term->op == OP_WRAP ? WRAPS : 0) |
                   ((below && operation_caps(term->op)) ||
                            term_changes_sign(term, formula_term(pool, term->operands[0]))
                        ? CAPS_A_WRAP
                        : 0);
    }
    return marks[formula] & CAPS_A_WRAP;
}

// A value that wraps on its way to a figure makes nonsense of it, and is left out. But a cap turns it into a
// figure that looks sound: for a negative n, min(size_t(n), 49153) is 49153. So a proof has to hold for those
// as well. Such an input is seldom meant, so it is no witness, and the bound is only unknown.
static void check_capped_wraps(const Counterexamples *examples) {
    Prover *prover = examples->prover;
    if (examples->bound->kind == BOUND_EMPTY || !has_capped_wrap(&prover->pool, examples->all))
        return;
    Goals goals = examples->broken;
    for (size_t i = FIGURE_GRID; i < prover->valid.count; i++)
        goals = goals_with(goals, prover->valid.items[i].formula, prover->valid.items[i].range);
    prover->search.caps_may_wrap = true;
    const Answer answer = counterexamples_ask(examples, goals);
    prover->search.caps_may_wrap = false;
    if (answer == ANSWER_NO)
        return;
    prover->open_figures |= (1U << examples->bound->end) - (1U << examples->bound->first);
    unknown_leave(prover, 1U << figure_group_of_limit(examples->bound->limit_kind), examples->all,
                  answer == ANSWER_YES ? LOSS_WRAP : LOSS_GAVE_UP);
}

void bound_prove(Prover *prover, const Bound *bound) {
    Pool *pool = &prover->pool;
    const bool is_grid_x = is_open_grid_x(prover, bound);
    if (bound->is_broken == FORMULA_ZERO ||
        (is_grid_x && formula_term(pool, formula_unconverted(pool, bound->value))->range.high <=
                          formula_term(pool, bound->limit)->range.low))
        return;
    Counterexamples examples = counterexamples_of(prover, bound);
    prover->search.gave_up = prover->needs_wrap = false;
    if (is_grid_x &&
        counterexamples_rule_out(&examples, goals_with(examples.broken, prover->within, range_of(1))))
        return;
    if (!is_grid_x && counterexamples_ask(&examples, examples.broken) == ANSWER_NO) {
        // If every input breaks it, and each of them wraps, a proof would be of no launch at all.
        if (bound->is_broken == FORMULA_ONE)
            unknown_leave(prover, 1U << figure_group_of_limit(bound->limit_kind), examples.all, LOSS_WRAP);
        else
            check_capped_wraps(&examples);
        return;
    }
    const FormulaList leaves = formula_leaves(pool->arena, &pool->terms, examples.all);
    for (size_t i = 0; i < leaves.count; i++)
        if (formula_term(pool, leaves.items[i])->op == OP_INPUT)
            PUSH(pool->arena, &examples.inputs, leaves.items[i]);
    doubt_narrow(&examples);
    settle(&examples, figure_group_of_limit(bound->limit_kind));
}
