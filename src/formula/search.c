// Branch and prune over ranges. Each term has a range, and narrowing goes up from the leaves and down from
// the goals. For the goal min(n, 1024) > 896, going down gives min(n, 1024) in 897..1024, and so n >= 897. If
// some range becomes empty, the answer is "no" for every value. If narrowing stalls, one range is split and
// each piece is tried in turn, small values first. When every leaf is a point, the terms are evaluated once
// more, and only then is the answer "yes".
#include "formula/search.h"

#include <string.h>

#include "formula/walk.h"

// A term in an arm that is not taken need have no value, so only needed terms may narrow their operands.
enum { NEEDED = 1, EXACT = 2 };
enum { UNDER_FOCUS = 1, NEAR_FOCUS = 2 };
enum { JUST_CHANGED = 2 };

typedef struct {
    Range *values;
    uint8_t *needs;
    uint8_t *freshness; // for how many more rounds its last change may bear on its neighbours
} State;

typedef struct {
    Search *search;
    Arena *arena;
    const Term *terms;
    size_t count;
    uint8_t *nearness;
    int64_t last_step;
    const Range *found; // after a "yes"
    bool changed;
} Question;

static void require(Question *question, State state, Formula formula, Range range, uint8_t need) {
    Range *value = &state.values[formula];
    if ((state.needs[formula] & need) == need && (range_within(*value, range) || range_is_empty(*value)))
        return;
    *value = range_meet(*value, range);
    state.needs[formula] |= need;
    state.freshness[formula] = JUST_CHANGED;
    question->changed = true;
}

static void narrow_choice(Question *question, State state, const Term *term, Range value, uint8_t need) {
    const Range allowed = {range_is_empty(range_meet(value, state.values[term->operands[2]])),
                           !range_is_empty(range_meet(value, state.values[term->operands[1]]))};
    require(question, state, term->operands[0], allowed, NEEDED);
    const Range condition = state.values[term->operands[0]];
    if (range_is_point(condition))
        require(question, state, term->operands[condition.low ? 1 : 2], value, need);
}

static void narrow_operands(Question *question, State state, Formula formula) {
    const Term *term = &question->terms[formula];
    const Range value = state.values[formula];
    const uint8_t need = state.needs[formula];
    Range a = state.values[term->operands[0]];
    Range b = state.values[term->operands[1]];
    if (term->op == OP_IF) {
        narrow_choice(question, state, term, value, need);
    } else if (operation_arity(term->op) == 1) {
        const Wide modulus = (Wide)1 << term->type.bits;
        // A cast to a few bits wraps on purpose.
        const bool is_allowed =
            question->search->caps_may_wrap && term_changes_sign(term, &question->terms[term->operands[0]]);
        const bool is_exact =
            need & EXACT && !is_allowed &&
            (term->op == OP_FIT || !range_within(term->range, (Range){-SMALL_MASK, SMALL_MASK}));
        const bool is_same = (term->op == OP_FIT && !question->search->signed_may_wrap) || is_exact ||
                             question->search->ignores_types ||
                             (value.low + modulus > a.high && value.high - modulus < a.low);
        require(question, state, term->operands[0], is_same ? value : RANGE_ALL, is_exact ? need : NEEDED);
    } else if (operation_arity(term->op) == 2) {
        // What is tested, or masked down to a few bits, may wrap on purpose.
        const bool may_wrap = term->op == OP_LESS || term->op == OP_EQUAL ||
                              (term->op == OP_AND && range_within(term->range, (Range){0, SMALL_MASK})) ||
                              (question->search->caps_may_wrap && operation_caps(term->op));
        if (!range_is_empty(a) && !range_is_empty(b))
            range_narrow_operands(term->op, value, &a, &b);
        require(question, state, term->operands[0], a, may_wrap ? NEEDED : need);
        require(question, state, term->operands[1], b, may_wrap ? NEEDED : need);
    }
}

// Whether the term or an operand changed lately. An operand that it does not have is the number 0, which
// never does after the first rounds.
static bool is_fresh(const Question *question, State state, Formula formula) {
    const Formula *operands = question->terms[formula].operands;
    return state.freshness[formula] | state.freshness[operands[0]] | state.freshness[operands[1]] |
           state.freshness[operands[2]];
}

static bool narrow(Question *question, State state) {
    const Formula count = (Formula)question->count;
    question->changed = true;
    for (size_t round = 0; question->changed && round < MAX_NARROWING_ROUNDS; round++) {
        question->search->steps_left -= count;
        for (Formula i = 0; i < count; i++)
            if (is_fresh(question, state, i))
                require(question, state, i,
                        search_evaluate(question->search, &question->terms[i], state.values), 0);
        question->changed = false;
        for (Formula i = count; i--;) {
            if (!state.needs[i] || !is_fresh(question, state, i))
                continue;
            if (range_is_empty(state.values[i]))
                return false;
            narrow_operands(question, state, i);
        }
        for (Formula i = 0; i < count; i++)
            state.freshness[i] /= 2;
    }
    return true;
}

// Besides leaves, a factor or a divisor with few values is worth splitting, as in x * (512 / x).
static bool splits_operands(Operation op) {
    return op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_REMAINDER || op == OP_RESIDENT ||
           op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

typedef struct {
    Wide width;
    Formula formula; // FORMULA_ZERO if there is nothing to split
    int32_t rank;
} Split;

static void consider(const State *state, Split *best, Formula formula, int32_t rank) {
    const Wide width = state->values[formula].high - state->values[formula].low;
    if (width > 0 && (rank > best->rank || (rank == best->rank && width < best->width)))
        *best = (Split){width, formula, rank};
}

// Splitting a condition settles more than splitting a value, so conditions rank higher. The exception is one
// that has nothing to do with the focus, which ranks below the focus's own leaves. Among equals, the
// narrowest wins.
static Split choose_split(const Question *question, State state) {
    Split best = {0};
    for (Formula i = (Formula)question->count; i--;) {
        const Term *term = &question->terms[i];
        const uint8_t nearness = question->nearness[i];
        if (!state.needs[i])
            continue;
        if (term->op == OP_IF)
            consider(&state, &best, term->operands[0], nearness & UNDER_FOCUS ? 5 : nearness ? 4 : 2);
        else if (!operation_arity(term->op))
            consider(&state, &best, i, nearness & UNDER_FOCUS ? 3 : 1);
        for (size_t j = 0; nearness & UNDER_FOCUS && splits_operands(term->op) && j < 2; j++)
            if (range_within(state.values[term->operands[j]], (Range){0, SMALL_MASK}))
                consider(&state, &best, term->operands[j], 3);
    }
    return best;
}

// The middle by magnitude, so that a range of billions comes down to thousands in a few steps.
static Wide middle_of(Wide low, Wide high) {
    Wide below = low + 16;
    Wide above = high;
    while (below * 4 < above) {
        below *= 2;
        above /= 2;
    }
    return above == high ? low + (high - low) / 2 : below;
}

static size_t parts_of(Range range, Range parts[4]) {
    if (range.high < 0) {
        const size_t count = parts_of((Range){-range.high, -range.low}, parts);
        for (size_t i = 0; i < count; i++)
            parts[i] = (Range){-parts[i].high, -parts[i].low};
        return count;
    }
    const Wide low = wide_max(range.low, 0);
    const Wide middle = middle_of(low, range.high);
    const Range all[] = {range_of(low), {low + 1, middle}, {middle + 1, range.high}, {range.low, -1}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (!range_is_empty(all[i]))
            parts[count++] = all[i];
    return count;
}

static State new_state(const Question *question) {
    return (State){NEW(question->arena, Range, question->count),
                   NEW(question->arena, uint8_t, question->count),
                   NEW(question->arena, uint8_t, question->count)};
}

static void copy_state(const Question *question, State to, State from) {
    memcpy(to.values, from.values, question->count * sizeof(Range));
    memcpy(to.needs, from.needs, question->count);
    memcpy(to.freshness, from.freshness, question->count);
}

// With every leaf settled, each needed term must come out as the one value that was asked of it.
static Answer confirm(Question *question, State state) {
    for (Formula i = 0; i < question->count; i++) {
        if (!state.needs[i] || !operation_arity(question->terms[i].op))
            continue;
        const Range value = search_evaluate(question->search, &question->terms[i], state.values);
        if (!range_is_point(value) || !range_within(value, state.values[i]))
            return ANSWER_UNDECIDED;
        state.values[i] = value;
    }
    question->found = state.values;
    return ANSWER_YES;
}

static Answer explore(Question *question, State state, size_t depth) {
    if (question->search->steps_left < question->last_step || depth > MAX_SPLITS_DEEP)
        return ANSWER_UNDECIDED;
    if (!narrow(question, state))
        return ANSWER_NO;
    const Split split = choose_split(question, state);
    if (!split.formula)
        return question->changed ? explore(question, state, depth + 1) : confirm(question, state);
    Range parts[4];
    const size_t count = parts_of(state.values[split.formula], parts);
    const State inner = new_state(question);
    Answer answer = ANSWER_NO;
    for (size_t i = 0; i < count && answer != ANSWER_YES; i++) {
        copy_state(question, inner, state);
        require(question, inner, split.formula, parts[i], 0);
        const Answer own = explore(question, inner, depth + 1);
        answer = own == ANSWER_NO ? answer : own;
    }
    return answer;
}

static State start(Question *question, const Goal *goals, size_t count) {
    const State state = new_state(question);
    for (size_t i = 0; i < question->count; i++)
        state.values[i] = RANGE_ALL;
    memset(state.freshness, JUST_CHANGED, question->count);
    for (size_t i = 0; i < count; i++)
        require(question, state, goals[i].formula, goals[i].range,
                goals[i].is_exact ? NEEDED | EXACT : NEEDED);
    return state;
}

bool search_narrow(Search *search, const Goals *goals) {
    Question question = {search, search->arena, search->terms->items, .count = search->terms->count};
    const State state = start(&question, goals->items, goals->count);
    search->values = state.values;
    return narrow(&question, state);
}

static void mark_focus(Question *question, Formula focus) {
    uint8_t *nearness = question->nearness = NEW(question->arena, uint8_t, question->count);
    nearness[focus] = UNDER_FOCUS;
    for (size_t i = focus + 1; i--;)
        for (size_t j = 0; nearness[i] && j < operation_arity(question->terms[i].op); j++)
            nearness[question->terms[i].operands[j]] = UNDER_FOCUS;
    for (size_t i = 0; i < question->count; i++)
        for (size_t j = 0; j < operation_arity(question->terms[i].op); j++) {
            const Formula operand = question->terms[i].operands[j];
            if (nearness[operand] && question->terms[operand].op != OP_NUMBER)
                nearness[i] |= NEAR_FOCUS;
        }
}

// Most questions have an answer in values too small to wrap, and it is found far sooner among those alone.
static Answer explore_small_values(Question *question, State state) {
    const int64_t last_step = question->last_step;
    const State small = new_state(question);

    copy_state(question, small, state);
    for (size_t i = 0; i < question->count; i++) {
        const Wide low = wide_max(state.values[i].low, 0);
        if (operation_arity(question->terms[i].op) || !state.needs[i] ||
            state.values[i].high - low <= SMALL_SPAN)
            continue;
        require(question, small, (Formula)i, (Range){low, low + SMALL_SPAN}, 0);
    }
    question->last_step = (int64_t)wide_max(last_step, question->search->steps_left - STEPS_A_QUESTION / 16);
    const Answer answer = explore(question, small, 0);
    question->last_step = last_step;
    return answer;
}

// The walk's values count only once they have passed what any other answer must.
static Answer explore_by_walking(Question *question, const GoalSlice *slice, State state, size_t most_moves) {
    const State walked = new_state(question);
    copy_state(question, walked, state);
    memset(walked.freshness, JUST_CHANGED, question->count);
    return walk_to_goals(question->search, question->arena, slice, most_moves, walked.values)
               ? explore(question, walked, 0)
               : ANSWER_NO;
}

Answer search_slice(Search *search, Arena *arena, const GoalSlice *slice, const Range **found) {
    Question question = {search, arena, slice->terms.items, slice->terms.count,
                         .last_step = (int64_t)wide_max(search->steps_left - STEPS_A_QUESTION, 0)};
    mark_focus(&question, slice->focus);
    const State state = start(&question, slice->goals.items, slice->goals.count);
    if (!narrow(&question, state))
        return ANSWER_NO;
    if (search->is_hurried) {
        question.last_step =
            (int64_t)wide_max(question.last_step, search->steps_left - STEPS_A_QUESTION / 64);
        return explore(&question, state, 0) == ANSWER_NO ? ANSWER_NO : ANSWER_UNDECIDED;
    }
    Answer answer = slice->start ? explore_by_walking(&question, slice, state, SHORT_WALK) : ANSWER_NO;
    if (answer != ANSWER_YES)
        answer = explore_small_values(&question, state);
    if (answer == ANSWER_UNDECIDED)
        answer = explore_by_walking(&question, slice, state, LONG_WALK);
    if (answer != ANSWER_YES)
        answer = explore(&question, state, 0);
    *found = question.found;
    return answer;
}

Answer search_least(Search *search, const Goals *goals, Formula focus, Formula term) {
    Wide low = 0;
    // The first answer is often the least, so the first question is whether any is less.
    for (Wide most = search->values[term].low - 1; low < search->values[term].low;
         most = middle_of(low, search->values[term].low - 1)) {
        const Goals lower = goals_with(*goals, term, (Range){low, most});
        const Answer answer = search_solve(search, &lower, focus);
        if (answer == ANSWER_UNDECIDED)
            return answer;
        low = answer == ANSWER_NO ? most + 1 : low;
    }
    return ANSWER_YES;
}
