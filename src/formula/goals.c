// Goals that share no leaf can be answered apart, which turns a product of searches into a sum. The goals
// n > 0 && m > 0 and n * 4 > 49152 become two slices: {n > 0, n * 4 > 49152} and {m > 0}. Terms are joined
// into groups by union-find, and each slice gets a copy of its own terms, so that a step costs only what it
// has.
#include "formula/goals.h"

#include <assert.h>

typedef struct {
    Formula group;    // a term that it shares a leaf with, or itself
    Formula position; // in the slice that last took it
    GoalSlice *slice; // of a group; for a number, the one that last took it
    uint8_t truths;   // those already asked of it
    bool is_live;
} Mark;

typedef struct {
    Arena *arena;
    const Term *terms;
    Mark *marks;
    LIST(Goal) goals;
} Slicer;

Goals goals_with(Goals goals, Formula formula, Range range) {
    assert(goals.count < MAX_GOALS);
    goals.items[goals.count++] = (Goal){range, formula, false};
    return goals;
}

// Takes `a && b` apart. False if the goal is on a number that does not meet it.
static bool add_goal(Slicer *slicer, Goal goal) {
    const Term *term = &slicer->terms[goal.formula];
    const Formula *operands = term->operands;
    const Range truths = {0, 1};
    if (term->op == OP_NUMBER)
        return range_within(term->range, goal.range);
    if (range_within(term->range, truths) && range_is_point(goal.range) && range_within(goal.range, truths) &&
        !goal.is_exact) {
        const bool holds = goal.range.low == 1;
        const Formula opposite = holds ? FORMULA_ZERO : FORMULA_ONE;
        if (slicer->marks[goal.formula].truths & 1 << holds)
            return true;
        slicer->marks[goal.formula].truths |= (uint8_t)(1 << holds);
        if (term->op == OP_EQUAL && operands[1] == FORMULA_ZERO &&
            range_within(slicer->terms[operands[0]].range, truths))
            return add_goal(slicer, (Goal){range_of(!holds), .formula = operands[0]});
        for (size_t arm = 1; term->op == OP_IF && arm <= 2; arm++)
            if (operands[3 - arm] == opposite)
                return add_goal(slicer, (Goal){range_of(arm == 1), .formula = operands[0]}) &&
                       add_goal(slicer, (Goal){goal.range, .formula = operands[arm]});
    }
    slicer->marks[goal.formula].is_live = true;
    PUSH(slicer->arena, &slicer->goals, goal);
    return true;
}

static Mark *group_of(const Slicer *slicer, Formula formula) {
    Mark *marks = slicer->marks;
    while (marks[formula].group != formula)
        formula = marks[formula].group = marks[marks[formula].group].group;
    return &marks[formula];
}

static void join_groups(const Slicer *slicer, size_t count) {
    for (Formula i = 0; i < count; i++)
        slicer->marks[i].group = i;
    for (Formula i = (Formula)count; i--;)
        for (size_t j = 0; slicer->marks[i].is_live && j < operation_arity(slicer->terms[i].op); j++) {
            const Formula operand = slicer->terms[i].operands[j];
            if (slicer->terms[operand].op == OP_NUMBER)
                continue;
            slicer->marks[operand].is_live = true;
            group_of(slicer, operand)->group = group_of(slicer, i)->group;
        }
}

static GoalSlice *slice_of(const Slicer *slicer, Formula formula, GoalSlices *slices) {
    Mark *group = group_of(slicer, formula);
    if (!group->slice) {
        group->slice = NEW(slicer->arena, GoalSlice, 1);
        PUSH(slicer->arena, slices, group->slice);
    }
    return group->slice;
}

static Formula take(const Slicer *slicer, GoalSlice *slice, Formula formula) {
    Term term = slicer->terms[formula];
    Mark *mark = &slicer->marks[formula];
    if (term.op == OP_NUMBER && mark->slice == slice)
        return mark->position;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        term.operands[i] = slicer->terms[term.operands[i]].op == OP_NUMBER
                               ? take(slicer, slice, term.operands[i])
                               : slicer->marks[term.operands[i]].position;
    mark->slice = term.op == OP_NUMBER ? slice : mark->slice;
    PUSH(slicer->arena, &slice->terms, term);
    PUSH(slicer->arena, &slice->originals, formula);
    return mark->position = (Formula)slice->terms.count - 1;
}

static void fill(const Slicer *slicer, GoalSlice *slice) {
    const FormulaList members = slice->originals;
    const size_t room = 2 * members.count + 2;
    slice->terms = (Terms){NEW(slicer->arena, Term, room), 0, room};
    slice->originals = (FormulaList){NEW(slicer->arena, Formula, room), 0, room};
    take(slicer, slice, FORMULA_ZERO);
    take(slicer, slice, FORMULA_ONE);
    for (size_t i = 0; i < members.count; i++)
        take(slicer, slice, members.items[i]);
    for (size_t i = 0; i < slice->goals.count; i++)
        slice->goals.items[i].formula = slicer->marks[slice->goals.items[i].formula].position;
}

bool goals_slice(Arena *arena, const Terms *terms, const Goals *goals, Formula focus, bool focus_only,
                 GoalSlices *slices) {
    Slicer slicer = {arena, terms->items, .marks = NEW(arena, Mark, terms->count)};
    for (size_t i = 0; i < goals->count; i++)
        if (!add_goal(&slicer, goals->items[i]))
            return false;
    const bool has_focus = terms->items[focus].op != OP_NUMBER;
    slicer.marks[focus].is_live = has_focus;
    join_groups(&slicer, terms->count);
    GoalSlice *focused = has_focus ? slice_of(&slicer, focus, slices) : NULL;
    for (size_t i = 0; i < slicer.goals.count; i++) {
        const Goal goal = slicer.goals.items[i];
        GoalSlice *slice =
            focus_only ? group_of(&slicer, goal.formula)->slice : slice_of(&slicer, goal.formula, slices);
        if (slice)
            PUSH(arena, &slice->goals, goal);
    }
    for (Formula i = 0; i < terms->count; i++) {
        GoalSlice *slice = slicer.marks[i].is_live ? group_of(&slicer, i)->slice : NULL;
        if (slice)
            PUSH(arena, &slice->originals, i);
    }
    for (size_t i = 0; i < slices->count; i++)
        fill(&slicer, slices->items[i]);
    if (focused)
        focused->focus = slicer.marks[focus].position;
    return true;
}
