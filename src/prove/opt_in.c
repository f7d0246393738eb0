// A launch fails if it passes the largest amount that may be in force, and that is a bound like any other.
// The amount is often a choice: `if (bytes > 48 KiB) opt_in(bytes)` gives bytes > 49152 ? bytes : none. Each
// arm is reduced, where it can be, to none, a number, or "enough", which is what an amount equal to the
// launch's own is. The limit is then a choice between numbers, which the search settles quickly.
//
// To be proved, the launch must also fit the least amount, and the default wherever none is made.
#include "prove/opt_in.h"

#include "prove/source_names.h"
#include "prove/unknown.h"

typedef struct {
    Prover *prover;
    const Range *reached; // by term, for those that were there at the start
    size_t arms;
} Simplifier;

static int64_t most_dynamic_smem(const Attempt *attempt, bool opt_in) {
    return attempt->gpu->arch ? smem_limit(attempt->gpu->arch, &attempt->needs, opt_in) -
                                    figure_or_zero(attempt->needs.static_smem)
                              : 0;
}

// How many of the leaves under `a` are under `b` too, and how many are not.
static size_t count_leaves(const Pool *pool, Formula a, Formula b, bool shared) {
    const FormulaList own = formula_leaves(pool->arena, &pool->terms, a);
    const FormulaList others = formula_leaves(pool->arena, &pool->terms, b);
    NumberMap is_other = {.arena = pool->arena};
    size_t count = 0;
    for (size_t i = 0; i < others.count; i++)
        *number_map_slot(&is_other, others.items[i], 0, 0) = true;
    for (size_t i = 0; i < own.count; i++)
        count += (bool)number_map_get(&is_other, own.items[i], 0, 0) == shared;
    return count;
}

// A stated size takes the place of the source's in the opt-in too.
static bool covers_launch(const Prover *prover, Formula amount) {
    return !formula_is_number(&prover->pool, amount) &&
           (opt_in_covers(&prover->pool, amount, prover->figures[FIGURE_SMEM]) ||
            formula_low_words_equal(&prover->pool, amount, prover->source_smem));
}

// A lost condition would keep the launch from any failure or ceiling, so the arm with an opt-in is taken.
// That is not so if the launch or its size follows the same lost value, as when it falls back after a
// refusal.
static bool is_taken_as_made(const Prover *prover, Formula condition) {
    const Pool *pool = &prover->pool;
    return !formula_has(pool, condition, HAS_INPUT | HAS_STATED) &&
           !count_leaves(pool, condition, prover->figures[FIGURE_SMEM], true) &&
           !count_leaves(pool, condition, prover->figures[FIGURE_WHEN], true);
}

static Formula stage_is(Prover *prover, OptInStage stage) {
    return formula_apply(&prover->pool, OP_EQUAL, prover->figures[FIGURE_OPT_IN_STAGE],
                         formula_number(&prover->pool, stage));
}

static bool can_hold(Prover *prover, Goals goals, Formula condition) {
    goals = goals_with(goals, condition, range_of(1));
    return condition != FORMULA_ZERO && search_solve(&prover->search, &goals, condition) != ANSWER_NO;
}

// An amount below the default is not the largest where the default may be in force.
static Formula none_if_below_default(Prover *prover, Formula amount, Formula path) {
    Pool *pool = &prover->pool;
    const Formula plain = formula_number(pool, most_dynamic_smem(&prover->attempt, false));
    const Formula is_low = formula_apply(pool, OP_LESS, amount, plain);
    const Formula is_set = formula_not(pool, formula_apply(pool, OP_LESS, amount, FORMULA_ZERO));
    const Formula lowers = formula_and(pool, path, formula_and(pool, is_set, is_low));
    return can_hold(prover, formulas_reached(prover->figures),
                    formula_and(pool, lowers, stage_is(prover, OPT_IN_NOT_MADE)))
               ? formula_if(pool, is_low, formula_number(pool, OPT_IN_NONE), amount)
               : amount;
}

static Formula simplify_arm(const Simplifier *simplifier, Formula amount, Formula path) {
    Prover *prover = simplifier->prover;
    Pool *pool = &prover->pool;
    const Formula smem = prover->figures[FIGURE_SMEM];
    const Formula enough = formula_number(pool, OPT_IN_ENOUGH);
    const int64_t most = most_dynamic_smem(&prover->attempt, true);
    const Range range = simplifier->reached[amount];
    const bool is_own = !count_leaves(pool, amount, smem, false);
    if (covers_launch(prover, amount) &&
        (!is_own || formula_low_words_equal(pool, amount, smem) || !opt_in_covers(pool, amount, smem)))
        return enough;
    if (covers_launch(prover, amount))
        return formula_if(pool, formula_apply(pool, OP_LESS, formula_number(pool, most), amount), amount,
                          enough);
    if (is_own)
        return none_if_below_default(prover, amount, path);
    if (range.high > most)
        return range.low > most ? formula_number(pool, range.low) : enough;
    return none_if_below_default(prover, formula_number(pool, wide_max(range.high, OPT_IN_NONE)), path);
}

static Formula simplify(Simplifier *simplifier, Formula amount, Formula path) {
    Prover *prover = simplifier->prover;
    Pool *pool = &prover->pool;
    const Term term = *formula_term(pool, formula_low_word(pool, amount));
    if (term.op != OP_IF || covers_launch(prover, amount) || ++simplifier->arms > MAX_OPT_IN_ARMS)
        return simplify_arm(simplifier, amount, path);
    const Formula condition = term.operands[0];
    if (range_is_point(simplifier->reached[condition]))
        return simplify(simplifier, term.operands[simplifier->reached[condition].low ? 1 : 2], path);
    const Formula a = simplify(simplifier, term.operands[1], formula_and(pool, path, condition));
    const Formula b =
        simplify(simplifier, term.operands[2], formula_and(pool, path, formula_not(pool, condition)));
    const Formula none = formula_number(pool, OPT_IN_NONE);
    const Formula made = a == none ? b : a;
    const Range range = formula_term(pool, made)->range;
    const bool raises = range.low >= most_dynamic_smem(&prover->attempt, false);
    return (a == none || b == none) && raises && is_taken_as_made(prover, condition)
               ? made
               : formula_if(pool, condition, a, b);
}

void opt_in_simplify(Prover *prover) {
    Pool *pool = &prover->pool;
    Formula *amount = &prover->figures[FIGURE_OPT_IN];
    const Goals reached = formulas_reached(prover->figures);
    if (formula_is_number(pool, *amount))
        *amount = none_if_below_default(prover, *amount, FORMULA_ONE);
    else if (search_narrow(&prover->search, &reached))
        *amount = simplify(&(Simplifier){prover, .reached = prover->search.values}, *amount, FORMULA_ONE);
    // A bound between two numbers is left to limits_check, which must then know the amount. Where all of them
    // give one limit, as when each is refused, any will do.
    if (formula_is_number(pool, opt_in_limit(prover)))
        *amount = formula_number(pool, formula_term(pool, *amount)->range.low);
}

// An opt-in that is refused leaves the default limit in force.
Formula opt_in_limit(Prover *prover) {
    Pool *pool = &prover->pool;
    const Formula bytes = prover->figures[FIGURE_OPT_IN];
    const Formula plain = formula_number(pool, most_dynamic_smem(&prover->attempt, false));
    const Formula most = formula_number(pool, most_dynamic_smem(&prover->attempt, true));
    const Formula granted = formula_if(pool, formula_apply(pool, OP_LESS, most, bytes), plain, bytes);
    const Formula is_enough = formula_apply(pool, OP_EQUAL, bytes, formula_number(pool, OPT_IN_ENOUGH));
    return formula_if(pool, formula_apply(pool, OP_LESS, bytes, FORMULA_ZERO), plain,
                      formula_if(pool, is_enough, most, granted));
}

typedef struct {
    Prover *prover;
    Goals fitting; // the launch is valid, and within the largest amount
    size_t arms;
} Doubter;

static void leave_unknown(Prover *prover, Formula cause) {
    unknown_leave(prover, 1U << GROUP_SMEM, cause, LOSS_OPT_IN);
    prover_note_unbound(prover, cause, false);
}

// Each arm is searched by itself, since its path then narrows the ranges at once.
static void check_arms(Doubter *doubter, Formula amount, Formula path) {
    Prover *prover = doubter->prover;
    Pool *pool = &prover->pool;
    const Term term = *formula_term(pool, formula_low_word(pool, amount));
    if (path == FORMULA_ZERO || covers_launch(prover, amount))
        return;
    if ((term.op == OP_IF || term.op == OP_MIN) && ++doubter->arms <= MAX_OPT_IN_ARMS) {
        const bool is_choice = term.op == OP_IF;
        check_arms(doubter, term.operands[is_choice],
                   is_choice ? formula_and(pool, path, term.operands[0]) : path);
        check_arms(doubter, term.operands[is_choice + 1],
                   is_choice ? formula_and(pool, path, formula_not(pool, term.operands[0])) : path);
        return;
    }
    const Formula is_set = formula_not(pool, formula_apply(pool, OP_LESS, amount, FORMULA_ZERO));
    const Formula is_short = formula_apply(pool, OP_LESS, amount, prover->figures[FIGURE_SMEM]);
    const Formula may_fail =
        amount == formula_number(pool, OPT_IN_UNSURE) ? FORMULA_ONE : formula_and(pool, is_set, is_short);
    if (can_hold(prover, doubter->fitting, formula_and(pool, path, may_fail)))
        leave_unknown(prover, amount);
    // An earlier call's amount of 2^32 is taken as refused, but the runtime is given 0, and grants that.
    else if (term.op != OP_NUMBER && !range_within(term.range, (Range){INT32_MIN, UINT32_MAX}) &&
             prover->figures[FIGURE_SMEM] != FORMULA_ZERO)
        prover->proof->assumes |= 1U << ASSUMES_NO_OVERFLOW;
}

void opt_in_check_least(Prover *prover, Formula limit) {
    Pool *pool = &prover->pool;
    const Formula smem = prover->figures[FIGURE_SMEM];
    const Formula plain = formula_number(pool, most_dynamic_smem(&prover->attempt, false));
    const Formula is_over = formula_apply(pool, OP_LESS, limit, smem);
    const Formula needs_one = formula_apply(pool, OP_LESS, plain, smem);
    Doubter doubter = {prover, .fitting = goals_with(prover->valid, is_over, range_of(0))};
    if (is_over == FORMULA_ONE || prover->proof->unknown & 1U << GROUP_SMEM)
        return;
    check_arms(&doubter, prover->figures[FIGURE_OPT_IN_LEAST], FORMULA_ONE);
    if (limit == plain || prover->proof->unknown & 1U << GROUP_SMEM)
        return;
    if (can_hold(prover, doubter.fitting, formula_and(pool, stage_is(prover, OPT_IN_NOT_MADE), needs_one)))
        leave_unknown(prover, prover->figures[FIGURE_OPT_IN_STAGE]);
    else if (can_hold(prover, doubter.fitting,
                      formula_and(pool, stage_is(prover, OPT_IN_RAN_FIRST), needs_one)))
        prover->proof->assumes |= 1U << ASSUMES_OPT_IN_RAN_FIRST;
}
