// A local search, as in WalkSAT. It gives every leaf a value, picks a goal that is not met, and changes one
// leaf under it: to a random value, or to one beside what the leaf is compared with. For the goal n / k == 7
// it may try n at 6, 7 or 8. A change is kept unless it leaves fewer goals met.
#include "formula/walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Search *search;
    const GoalSlice *slice;
    const Range *ranges;
    Range *values;
    bool *has_changed;  // since the terms were last evaluated
    uint16_t random[3]; // it starts the same each time, so that results do not depend on the run
} Walk;

static uint32_t pick(Walk *walk, size_t count) {
    return (uint32_t)((size_t)nrand48(walk->random) % count);
}

static bool is_met(const Walk *walk, size_t index) {
    const Goal *goal = &walk->slice->goals.items[index];
    return !range_is_empty(walk->values[goal->formula]) &&
           range_within(walk->values[goal->formula], goal->range);
}

static void set_value(const Walk *walk, Formula formula, Range value) {
    walk->has_changed[formula] |=
        value.low != walk->values[formula].low || value.high != walk->values[formula].high;
    walk->values[formula] = value;
}

// Evaluates what has changed from `first` on, and gives the number of goals that are not met.
static size_t count_unmet(const Walk *walk, Formula first) {
    const Terms *terms = &walk->slice->terms;
    const bool *has_changed = walk->has_changed;
    size_t unmet = 0;
    walk->search->steps_left -= (int64_t)(terms->count - first);
    for (Formula i = first; i < terms->count; i++) {
        const Term *term = &terms->items[i];
        if ((has_changed[term->operands[0]] | has_changed[term->operands[1]] |
             has_changed[term->operands[2]]) &&
            operation_arity(term->op))
            set_value(walk, i, search_evaluate(walk->search, term, walk->values));
    }
    memset(walk->has_changed, false, terms->count);
    for (size_t i = 0; i < walk->slice->goals.count; i++)
        unmet += !is_met(walk, i);
    return unmet;
}

// Goes down at random to a leaf that bears on the term's value now, or else to a number. `hint` becomes the
// value of an operand that it passed by, such as the 7 in n / k == 7.
static Formula descend(Walk *walk, Formula formula, Wide *hint) {
    const Term *terms = walk->slice->terms.items;
    while (operation_arity(terms[formula].op)) {
        const Term *term = &terms[formula];
        const size_t other = term->op != OP_IF                     ? operation_arity(term->op) - 1
                             : walk->values[term->operands[0]].low ? 1
                                                                   : 2;
        const bool takes_other = terms[term->operands[0]].op == OP_NUMBER ||
                                 (terms[term->operands[other]].op != OP_NUMBER && pick(walk, 2));
        if (operation_arity(term->op) == 2 && pick(walk, 2))
            *hint = walk->values[term->operands[takes_other ? 0 : other]].low;
        formula = term->operands[takes_other ? other : 0];
    }
    return formula;
}

static void set_leaf(const Walk *walk, Formula leaf, Wide value) {
    set_value(walk, leaf,
              range_of(wide_max(walk->ranges[leaf].low, wide_min(value, walk->ranges[leaf].high))));
}

// Keeps the change unless fewer goals are then met.
static size_t move(Walk *walk, size_t unmet) {
    size_t goal = pick(walk, walk->slice->goals.count);
    while (is_met(walk, goal))
        goal = (goal + 1) % walk->slice->goals.count;
    Wide hint = 1;
    Formula leaf = FORMULA_ZERO;
    for (size_t i = 0; i < MAX_DESCENTS && range_is_point(walk->ranges[leaf]); i++)
        leaf = descend(walk, walk->slice->goals.items[goal].formula, &hint);
    const Range before = walk->values[leaf];
    set_leaf(walk, leaf,
             pick(walk, 2) ? hint - 1 + pick(walk, 3)
                           : wide_max(walk->ranges[leaf].low, 0) +
                                 pick(walk, (size_t)2 << pick(walk, MAX_RANDOM_BITS)));
    const size_t now = count_unmet(walk, leaf);
    if (now <= unmet)
        return now;
    set_value(walk, leaf, before);
    return count_unmet(walk, leaf);
}

bool walk_to_goals(Search *search, Arena *arena, const GoalSlice *slice, size_t most_moves, Range *ranges) {
    const Terms *terms = &slice->terms;
    const int64_t last_step = search->steps_left - STEPS_A_WALK;
    Walk walk = {search, slice, ranges, NEW(arena, Range, terms->count),
                 .has_changed = NEW(arena, bool, terms->count)};
    memset(walk.has_changed, true, terms->count);
    for (Formula i = 0; i < terms->count; i++)
        set_leaf(&walk, i, slice->start ? slice->start[i] : 1);
    size_t unmet = count_unmet(&walk, 0);
    for (size_t i = 0; unmet && i < most_moves && search->steps_left > last_step; i++)
        unmet = move(&walk, unmet);
    for (Formula i = 0; !unmet && i < terms->count; i++)
        ranges[i] = operation_arity(terms->items[i].op) ? ranges[i] : walk.values[i];
    return !unmet;
}
