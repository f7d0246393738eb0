// The other bounds are proved for launches with no empty dimension, and this file says which inputs those
// are. A dimension is taken apart at products, minimums and choices, and each part that can be below 1 gets
// the first of these that rules that out:
//
//     (n * m + 255) / 256    no input is empty                  floors n >= 1 and m >= 1
//     n / 256                a floor on its only input          n >= 256
//     256 / w                and a ceiling on it                w >= 1 and w <= 256
//     n * m / 256            a floor on a formula               n * m >= 256
//     min(?, 256)            nothing                            it assumes not-empty
#include "prove/floor.h"

#include "formula/formula_text.h"
#include "formula/unwrapped.h"
#include "prove/ceiling.h"
#include "prove/fit.h"
#include "prove/source_names.h"
#include "util/text.h"

typedef struct {
    Prover *prover;
    Figure figure;
    Formula whole; // the dimension, unwrapped
    Formula value; // the part of it that is in question
    Formula path;  // the choices that lead to the part
    Formula is_empty;
    Formula is_kept;
} Part;

// The inputs, and the differences of two, that a part's value is computed from.
typedef struct {
    Formula items[MAX_FLOOR_SUBJECTS];
    size_t count; // more than there is room for, if there are too many
} Subjects;

static Formula at_least(Pool *pool, Formula term, Wide least) {
    return formula_not(pool, formula_apply(pool, OP_LESS, term, formula_number(pool, least)));
}

static Goals goals_of(const Part *part, Formula condition) {
    Goals goals = formulas_reached(part->prover->figures);
    goals = goals_with(goals_with(goals, part->prover->within, range_of(1)), part->path, range_of(1));
    return goals_with(goals, condition, range_of(1));
}

static Answer ask(const Part *part, Goals goals) {
    return search_solve(&part->prover->search, &goals, part->value);
}

// Lowers `most` to the largest value that the term can have. It stays as it is unless the answer is "yes".
static Answer find_largest(const Part *part, Goals goals, Formula term, Wide *most) {
    const Search *search = &part->prover->search;
    const Answer any = ask(part, goals_with(goals, term, UP_TO(*most)));
    if (any != ANSWER_YES)
        return any;
    Wide low = search->values[term].low;
    Wide high = *most;
    // The search tries values near 0 first, so a negative answer is mostly the largest already.
    for (Wide wanted = low < 0 ? low + 1 : high; low < high; wanted = low + (high - low + 1) / 2) {
        const Answer answer = ask(part, goals_with(goals, term, (Range){wanted, high}));
        if (answer == ANSWER_UNDECIDED)
            return answer;
        low = answer == ANSWER_YES ? search->values[term].low : low;
        high = answer == ANSWER_YES ? high : wanted - 1;
    }
    *most = low;
    return ANSWER_YES;
}

// Raises `least`, which is not negative, to the least value that the term can have.
static Answer find_least(const Part *part, Goals goals, Formula term, Wide *least) {
    Search *search = &part->prover->search;
    goals = goals_with(goals, term, FROM(*least));
    Answer answer = ask(part, goals);
    if (answer == ANSWER_YES && search->values[term].low > *least)
        answer = search_least(search, &goals, part->value, term);
    *least = answer == ANSWER_YES ? search->values[term].low : *least;
    return *least > INT64_MAX ? ANSWER_UNDECIDED : answer;
}

static bool is_input(const Pool *pool, Formula formula) {
    return formula_term(pool, formula_unconverted(pool, formula))->op == OP_INPUT;
}

static bool is_plain(const Pool *pool, Formula formula) {
    const Term *term = formula_term(pool, formula);
    return term->op == OP_INPUT || (term->op == OP_SUBTRACT && is_input(pool, term->operands[0]) &&
                                    is_input(pool, term->operands[1]));
}

static bool is_empty_number(const Pool *pool, Formula formula) {
    return formula_is_number(pool, formula) && formula_term(pool, formula)->range.low < 1;
}

// What only chooses between values is no subject, unless one of those values is always empty. Nor is a flag.
static void gather_subjects(const Pool *pool, NumberMap *seen, Formula formula, Subjects *subjects) {
    const Term *term = formula_term(pool, formula);
    if (!(term->traits & HAS_INPUT) || term->op == OP_RESIDENT || (*number_map_slot(seen, formula, 0, 0))++)
        return;
    if (is_plain(pool, formula)) {
        if (term->range.high > 1 && subjects->count++ < MAX_FLOOR_SUBJECTS)
            subjects->items[subjects->count - 1] = formula;
        return;
    }
    const bool only_chooses = term->op == OP_IF && !is_empty_number(pool, term->operands[1]) &&
                              !is_empty_number(pool, term->operands[2]);
    for (size_t i = only_chooses; i < operation_arity(term->op); i++)
        gather_subjects(pool, seen, term->operands[i], subjects);
}

static LimitKind limit_kind_of(const Part *part) {
    return part->figure < FIGURE_BLOCK ? LIMIT_GRID : LIMIT_THREADS;
}

// NULL if it is too long to show.
static const char *name_of(const Part *part, Formula subject) {
    const Term *term = formula_term(&part->prover->pool, subject);
    return term->op == OP_INPUT ? term->name : prover_subject(part->prover, subject);
}

// A formula may have no value off the part's path, as k ? n / k : 1 shows, so only there is it held.
static void hold(const Part *part, Formula subject, Formula condition) {
    Prover *prover = part->prover;
    Pool *pool = &prover->pool;
    const Formula path = is_plain(pool, subject) ? FORMULA_ONE : part->path;
    prover->has_edge_on_formula |= !is_plain(pool, subject);
    prover->within = formula_and(pool, formula_if(pool, path, condition, FORMULA_ONE), prover->within);
}

static bool divides_by(const Pool *pool, Formula formula, Formula divisor) {
    const Term *term = formula_term(pool, formula);
    if (term->size > MAX_FACTOR_SIZE || term->op == OP_IF)
        return false;
    bool divides = (term->op == OP_DIVIDE || term->op == OP_REMAINDER) &&
                   formula_unconverted(pool, term->operands[1]) == divisor;
    for (size_t i = 0; !divides && i < operation_arity(term->op); i++)
        divides = divides_by(pool, term->operands[i], divisor);
    return divides;
}

// Where 0 is a divisor no launch is made at all, and "at least 0" would offer it as a value that works.
static bool zero_is_no_value(const Part *part, Formula subject) {
    return divides_by(&part->prover->pool, part->value, subject) &&
           ask(part, goals_with(goals_of(part, FORMULA_ONE), subject, range_of(0))) != ANSWER_NO;
}

static void add_floor(const Part *part, Formula subject, const char *name, Wide least) {
    Prover *prover = part->prover;
    Proof *proof = prover->proof;
    least += !least && zero_is_no_value(part, subject);
    const LimitFloor floor = {name, (int64_t)least, limit_kind_of(part),
                              least <= 1 && is_plain(&prover->pool, subject)};
    hold(part, subject, at_least(&prover->pool, subject, least));
    if (!floor.is_trivial && !proof->unknown)
        prover_note_unbound(prover, subject, false);
    PUSH(prover->arena, &proof->floors, floor);
}

static void add_ceiling(const Part *part, Formula subject, const char *name, Wide most) {
    Prover *prover = part->prover;
    const LimitKind limit_kind = limit_kind_of(part);
    hold(part, subject, formula_not(&prover->pool, at_least(&prover->pool, subject, most + 1)));
    if (!prover->proof->unknown)
        prover_note_unbound(prover, subject, false);
    PUSH(prover->arena, &prover->proof->ceilings,
         (LimitCeiling){name, (int64_t)most, limit_kind,
                        limit_kind == LIMIT_GRID ? CAUSE_GRID_ZERO : CAUSE_BLOCK_ZERO});
}

// Holds each subject at its floor, but for the one that is left free.
static Goals with_floors(Goals goals, const Subjects *subjects, const Wide *floors, size_t left_free) {
    for (size_t i = 0; i < subjects->count; i++)
        if (i != left_free && floors[i] > -WIDE_LIMIT)
            goals = goals_with(goals, subjects->items[i], FROM(floors[i]));
    return goals;
}

// Floors that only negative inputs could reach the launch under would prove it by ruling it out.
static bool leaves_nothing(const Part *part, Goals goals) {
    Prover *prover = part->prover;
    if (prover->figures[FIGURE_WHEN] == FORMULA_ONE && prover->figures[FIGURE_ASSUMED] == FORMULA_ONE)
        return false;
    return !search_narrow(&prover->search, &goals);
}

// Tries a floor of 1 on every subject. If that is enough, each is lowered in turn as far as it can be, or
// dropped. The last answer must be one in which the part is empty.
static bool settle_by_empty_inputs(const Part *part, const Subjects *subjects) {
    const Goals empty = goals_of(part, part->is_empty);
    const Range first = part->prover->search.values[subjects->items[0]];
    const bool is_tight = subjects->count == 1 && range_within(first, range_of(0));
    const char *names[MAX_FLOOR_SUBJECTS];
    Wide floors[MAX_FLOOR_SUBJECTS];
    for (size_t i = 0; i < subjects->count; i++) {
        floors[i] = 1;
        if (!(names[i] = name_of(part, subjects->items[i])))
            return false;
    }
    if (ask(part, with_floors(empty, subjects, floors, SIZE_MAX)) != ANSWER_NO ||
        leaves_nothing(part,
                       with_floors(formulas_reached(part->prover->figures), subjects, floors, SIZE_MAX)))
        return false;
    for (size_t i = subjects->count; !is_tight && i--;) {
        Wide most = 0;
        const Answer answer =
            find_largest(part, with_floors(empty, subjects, floors, i), subjects->items[i], &most);
        floors[i] = answer == ANSWER_NO ? -WIDE_LIMIT : wide_max(most + 1, INT64_MIN);
    }
    for (size_t i = 0; i < subjects->count; i++)
        if (floors[i] > -WIDE_LIMIT)
            add_floor(part, subjects->items[i], names[i], floors[i]);
    return true;
}

// The subject's values that work must be one run. The floor is at its start, and a ceiling at its end.
static bool settle_by_subject(const Part *part, Formula subject) {
    const Goals empty = goals_of(part, part->is_empty);
    const Goals kept = goals_of(part, part->is_kept);
    const char *name = name_of(part, subject);
    Wide start = 0;
    if (!name || find_least(part, kept, subject, &start) != ANSWER_YES)
        return false;
    Wide below = start - 1;
    Wide above = start;
    const Answer from_below = find_largest(part, empty, subject, &below);
    const Answer from_above = find_least(part, empty, subject, &above);
    if (from_below == ANSWER_UNDECIDED || from_above == ANSWER_UNDECIDED || below < INT64_MIN ||
        (from_above == ANSWER_YES && ask(part, goals_with(kept, subject, FROM(above))) != ANSWER_NO))
        return false;
    if (from_below == ANSWER_YES)
        add_floor(part, subject, name, below + 1);
    if (from_above == ANSWER_YES)
        add_ceiling(part, subject, name, above - 1);
    return true;
}

static bool settle_by_inputs(const Part *part) {
    Pool *pool = &part->prover->pool;
    Subjects subjects = {0};
    gather_subjects(pool, &(NumberMap){.arena = pool->arena}, part->value, &subjects);
    return subjects.count && subjects.count <= MAX_FLOOR_SUBJECTS &&
           (settle_by_empty_inputs(part, &subjects) ||
            (subjects.count == 1 && settle_by_subject(part, subjects.items[0])));
}

static bool settle_by_formula(const Part *part) {
    Prover *prover = part->prover;
    Pool *pool = &prover->pool;
    const Formula core = formula_core(pool, part->value);
    if (formula_has(pool, part->value, HAS_LOST) || formula_is_number(pool, part->value))
        return false;
    if (core != part->value && settle_by_subject(part, core))
        return true;
    const char *name = name_of(part, part->value);
    if (name)
        add_floor(part, part->value, name, 1);
    else if (!formula_has(pool, part->whole, HAS_LOST))
        add_floor(part, part->whole,
                  string_printf(prover->arena, "%s(%s)", figure_names[part->figure],
                                formula_inputs_text(pool->arena, &pool->terms, part->whole)),
                  1);
    return name || !formula_has(pool, part->whole, HAS_LOST);
}

// Here `is_empty` is still that of the whole dimension. False if the part may be empty in spite of the
// floors.
static bool settle(Part part, size_t *splits) {
    Pool *pool = &part.prover->pool;
    part.value = formula_unconverted(pool, part.value);
    const Term term = *formula_term(pool, part.value);
    const bool is_choice = term.op == OP_IF;
    const Formula *parts = term.operands + is_choice;
    if (term.range.low >= 1)
        return true;
    if ((is_choice || term.op == OP_MULTIPLY || term.op == OP_MIN) && !is_empty_number(pool, parts[0]) &&
        !is_empty_number(pool, parts[1]) && ++*splits <= MAX_FLOOR_SPLITS) {
        bool is_settled = true;
        for (size_t i = 0; i < 2; i++) {
            Part own = part;
            own.value = parts[i];
            if (is_choice)
                own.path =
                    formula_and(pool, part.path, i ? formula_not(pool, term.operands[0]) : term.operands[0]);
            is_settled &= settle(own, splits);
        }
        return is_settled;
    }
    part.is_kept = at_least(pool, part.value, 1);
    const Formula is_below =
        formula_and(pool, formula_not(pool, part.is_kept), formula_needed_below_one(pool, part.value));
    part.is_empty = formula_and(pool, is_below, part.is_empty);
    const Answer answer = ask(&part, goals_of(&part, part.is_empty));
    return answer == ANSWER_NO ||
           (answer == ANSWER_YES && (settle_by_inputs(&part) || settle_by_formula(&part)));
}

// For a size_t n of 0, (n - 1) / 256 + 1 is 1 in whole numbers, and an empty grid in the program. What gets
// no floor here is an overflow like any other.
static void settle_underflow(Part part, Formula underflows, Formula fails) {
    Pool *pool = &part.prover->pool;
    part.is_empty = formula_and(pool, underflows, fails);
    part.is_kept = formula_not(pool, underflows);
    if (part.is_empty != FORMULA_ZERO && ask(&part, goals_of(&part, part.is_empty)) == ANSWER_YES)
        settle_by_inputs(&part);
}

static void settle_dimension(Prover *prover, Figure figure) {
    Pool *pool = &prover->pool;
    const Formula original = formula_unconverted(pool, prover->figures[figure]);
    const Unwrapped whole = prover_unwrapped(prover, original);
    const Formula fails = formula_not(pool, fit_of_dimension(prover, figure));
    const Formula is_positive = at_least(pool, whole.value, 1);
    // Further below 0 it has overflowed. A wrap on the way may leave a dimension that works after all.
    const Formula is_empty = formula_and(
        pool, formula_and(pool, formula_not(pool, is_positive), at_least(pool, whole.value, INT32_MIN)),
        whole.value == original ? FORMULA_ONE : fails);
    const Part part = {prover, figure, whole.value, whole.value, FORMULA_ONE, .is_empty = is_empty};
    if (settle(part, &(size_t){0})) {
        settle_underflow(part, whole.underflows, fails);
    } else {
        // An input that wraps it into some other size is not left out here, since that is an overflow.
        prover->proof->assumes |= 1U << ASSUMES_NOT_EMPTY;
        prover->within = formula_and(pool, formula_not(pool, is_empty), prover->within);
    }
}

void floors_find(Prover *prover) {
    prover->search.steps_left = STEPS_FOR_FLOORS;
    // The block comes first, as the grid is often divided by it.
    for (size_t i = 0; i < (size_t)2 * AXES; i++) {
        const Figure figure = (Figure)(i < AXES ? FIGURE_BLOCK + i : FIGURE_GRID + i - AXES);
        // Within stated ranges an empty dimension is a failure, which has been looked for.
        if (!formula_is_number(&prover->pool, prover->figures[figure]) &&
            !prover_is_all_stated(prover, prover->figures[figure]))
            settle_dimension(prover, figure);
    }
}
