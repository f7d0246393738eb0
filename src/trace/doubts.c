// A test is of a figure if they share a leaf, directly or through what a lost value was computed from. So in
//
//     int bytes = min(n, 100000);
//     if (bytes / 1024.0 > 47.5) return;
//
// the test has only lost leaves, but one of them came from n, and so it is a lost test of `bytes`.
#include "trace/doubts.h"

#include "formula/facts.h"
#include "formula/independence.h"
#include "trace/audit.h"
#include "trace/doubt_log.h"
#include "trace/library_checks.h"
#include "trace/name.h"

enum {
    ALL_GROUPS = (1U << GROUP_COUNT) - 1,
    // A term's weight has the groups whose figures it tells of, and above them those whose limits it asks
    // for.
    OF_GPU = ALL_GROUPS << GROUP_COUNT,
    IS_WEIGHED = 1U << 2 * GROUP_COUNT,
    // Every GPU has the same largest block and grid, so to ask which GPU it is does not test those.
    VARYING_GROUPS = ALL_GROUPS & ~(1U << GROUP_BLOCK | 1U << GROUP_GRID),
};

// The work for one launch.
typedef struct {
    Tracer *tracer;
    const LaunchCall *call;
    Arena *arena;
    NumberMap marks;   // by term: the groups whose figures have it as a leaf or an arm
    NumberMap weights; // by term: what it bears on
    NumberMap visited;
    NumberMap untested; // by leaf: the groups of which it hides a test
    NumberMap computed; // the set of leaves that are used as numbers, and not only told apart
    FormulaList hiding; // the keys of `untested`
    FormulaList inputs;
    Formula smem;
    size_t steps;
    Doubts doubts;
} Finder;

// `is_whole` while the term is all of the figure, on some path. A flag that picks the figure is none of it.
static void mark(Finder *finder, Formula formula, FigureGroup group, bool is_whole) {
    const Term term = tracer_term(finder->tracer, formula);
    if ((*number_map_slot(&finder->visited, formula, group + 1, is_whole))++)
        return;
    const bool is_leaf = (term.op == OP_INPUT || term.op == OP_LOST) && term.range.high > 1;
    if (is_leaf || (is_whole && (term.op == OP_IF || is_telling_number(term))))
        *number_map_slot(&finder->marks, formula, 0, 0) |= 1U << group;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        mark(finder, term.operands[i], group,
             is_whole && (operation_arity(term.op) == 1 || (term.op == OP_IF && i)));
}

// Nearly every test of a size bears on the grid's x, and few of those are meant to keep it in bounds.
static void mark_figures(Finder *finder) {
    const Formula *arguments = finder->call->arguments;
    const Operation grid =
        tracer_term(finder->tracer, formula_uncast(&finder->tracer->pool, arguments[ARGUMENT_GRID])).op;
    const bool bounds_x = grid == OP_MIN || arguments[ARGUMENT_COOPERATIVE] || arguments[ARGUMENT_CLUSTER];
    for (size_t i = 0; i < AXES; i++) {
        if (i || bounds_x)
            mark(finder, arguments[ARGUMENT_GRID + i], GROUP_GRID, true);
        if (arguments[ARGUMENT_CLUSTER])
            mark(finder, arguments[ARGUMENT_GRID + i], GROUP_CLUSTER, true);
        mark(finder, arguments[ARGUMENT_BLOCK + i], GROUP_BLOCK, true);
        mark(finder, arguments[ARGUMENT_CLUSTER + i], GROUP_CLUSTER, true);
    }
    mark(finder, arguments[ARGUMENT_SMEM], GROUP_SMEM, true);
    finder->smem = formula_uncast(&finder->tracer->pool, arguments[ARGUMENT_SMEM]);
}

static uint32_t groups_of_fact(uint32_t fact) {
    if (fact < FACT_MAX_GRID || fact == FACT_REGISTERS_BLOCK || fact == FACT_KERNEL_MAX_THREADS ||
        fact == FACT_KERNEL_REGISTERS)
        return 1U << GROUP_BLOCK;
    return fact < FACT_MAX_GRID + AXES || fact == FACT_SMS || fact == FACT_COOPERATIVE ? 1U << GROUP_GRID : 0;
}

static uint32_t weigh(Finder *finder, Formula formula, size_t depth);

static uint32_t weigh_sources(Finder *finder, Formula leaf, size_t depth) {
    const struct DoubtLog *log = finder->tracer->doubts;
    uint32_t groups = 0;
    for (uint32_t at = number_map_get(&log->newest_sources, leaf, 0, 0); at;
         at = log->sources.items[at - 1].earlier) {
        const Formula source = log->sources.items[at - 1].source;
        groups |= number_map_get(&finder->marks, source, 0, 0) | weigh(finder, source, depth + 1);
    }
    return groups;
}

static uint32_t weigh(Finder *finder, Formula formula, size_t depth) {
    const Term term = tracer_term(finder->tracer, formula);
    if (term.op == OP_NUMBER || depth > MAX_SOURCE_DEPTH || finder->steps > MAX_DOUBT_STEPS)
        return 0;
    uint32_t *weight = number_map_slot(&finder->weights, formula, 0, 0);
    if (*weight)
        return *weight & (IS_WEIGHED - 1);
    finder->steps++;
    uint32_t groups = number_map_get(&finder->marks, formula, 0, 0);
    for (size_t i = 0; i < operation_arity(term.op); i++)
        groups |= weigh(finder, term.operands[i], depth + 1);
    if (term.op == OP_FACT)
        groups |= (VARYING_GROUPS | groups_of_fact(term.tag)) << GROUP_COUNT;
    else if (term.op == OP_RESIDENT)
        groups |= OF_GPU;
    else if (!operation_arity(term.op) && term.traits & HAS_GPU_INPUT)
        groups |= term.traits & HAS_QUERY ? OF_GPU : VARYING_GROUPS << GROUP_COUNT;
    if (!operation_arity(term.op))
        groups |= weigh_sources(finder, formula, depth);
    *weight = groups | IS_WEIGHED;
    return groups;
}

static void add_doubt(Finder *finder, DoubtKind kind, uint32_t groups, Formula where, Loss loss,
                      Formula more) {
    Tracer *tracer = finder->tracer;
    if (!where || !(groups & ALL_GROUPS))
        return;
    const Formula why = value_lost(tracer, TYPE_ANY, loss, FORMULA_ZERO);
    const Doubt doubt = {kind, groups & ALL_GROUPS, where, formula_apply(&tracer->pool, OP_ADD, why, more)};
    PUSH(tracer->arena, &finder->doubts, doubt);
}

static void add_call(Finder *finder, const Note *note, uint32_t groups, Formula where) {
    const char *name = note->callee ? symbol_name(finder->tracer, note->callee) : NULL;
    add_doubt(finder, groups & OF_GPU ? DOUBTED_GPU_CALL : DOUBTED_CALL, groups | groups >> GROUP_COUNT,
              where, (Loss){LOSS_TESTED_UNSEEN, note->place, name}, FORMULA_ZERO);
}

// What is left of the note's condition, for a program that goes on to the launch.
static Formula on_the_way(const Finder *finder, Condition guard) {
    Conditions *all = &finder->tracer->conditions;
    return condition_formula(all, condition_given(all, guard, finder->call->when));
}

// The turns of a loop make one call under many conditions, which count as one. `first` is the earliest.
static void find_call(Finder *finder, const Note *first, const Note *end) {
    Conditions *all = &finder->tracer->conditions;
    Condition guard = first->guard;
    if ((*number_map_slot(&finder->visited, (uintptr_t)first->callee, UINT64_MAX, first->place.line))++)
        return;
    for (const Note *note = first + 1; note < end; note++)
        if (note->kind == NOTED_CALL && note->callee == first->callee &&
            note->place.line == first->place.line)
            guard = condition_or(all, guard, note->guard);
    const Formula where = on_the_way(finder, guard);
    add_call(finder, first, weigh(finder, where, 0), where);
}

// Nothing tells which outcome of the test the function would refuse.
static void find_handed_test(Finder *finder, const Note *note) {
    Pool *pool = &finder->tracer->pool;
    const uint32_t groups = weigh(finder, note->test, 0);
    const Formula guard = groups ? on_the_way(finder, note->guard) : FORMULA_ZERO;
    if (!guard)
        return;
    add_call(finder, note, groups, formula_and(pool, guard, note->test));
    add_call(finder, note, groups, formula_and(pool, guard, formula_not(pool, note->test)));
}

// Whether the test holds the dynamic shared memory below the leaf. A number may be one more, as `x <= 8` is
// spelled `x < 9`.
static bool caps_smem(const Finder *finder, Term test, Formula leaf) {
    const Tracer *tracer = finder->tracer;
    const Term smem = tracer_term(tracer, finder->smem);
    for (size_t i = 0; test.op == OP_LESS && i < 2; i++) {
        const Formula other = formula_uncast(&tracer->pool, test.operands[1 - i]);
        const Term number = tracer_term(tracer, other);
        if (formula_uncast(&tracer->pool, test.operands[i]) != leaf)
            continue;
        if (smem.op != OP_NUMBER)
            return other == finder->smem && !number_map_get(&finder->marks, leaf, 0, 0);
        return is_telling_number(smem) && formula_has(&tracer->pool, leaf, HAS_LOST | HAS_CALL_RESULT) &&
               number.op == OP_NUMBER &&
               range_within(range_of(number.range.low - smem.range.low), (Range){0, 1});
    }
    return false;
}

// A lost value hides any test that it is in. The result of a call hides a test of what the call was given.
static void note_hiding_leaves(Finder *finder, Formula test) {
    Tracer *tracer = finder->tracer;
    const uint32_t tested = weigh(finder, test, 0);
    const FormulaList leaves = formula_leaves(finder->arena, &tracer->pool.terms, test);
    finder->steps += leaves.count;
    for (size_t i = 0; i < leaves.count; i++) {
        const Formula leaf = leaves.items[i];
        const Term term = tracer_term(tracer, leaf);
        uint32_t groups = (term.op == OP_LOST ? tested : weigh_sources(finder, leaf, 0)) & ALL_GROUPS;
        groups |= caps_smem(finder, tracer_term(tracer, test), leaf) ? 1U << GROUP_SMEM : 0;
        uint32_t *untested = groups ? number_map_slot(&finder->untested, leaf, 0, 0) : NULL;
        if (untested && !*untested)
            PUSH(finder->arena, &finder->hiding, leaf);
        if (untested)
            *untested |= groups;
    }
}

// Visits each test under the formula, and each input. `is_test` if the formula is used as a truth.
static void visit(Finder *finder, Formula formula, bool is_test) {
    const Tracer *tracer = finder->tracer;
    const Term term = tracer_term(tracer, formula);
    if (!(term.traits & (HAS_INPUT | HAS_LOST)) || finder->steps > MAX_DOUBT_STEPS ||
        (*number_map_slot(&finder->visited, formula, 0, is_test))++)
        return;
    finder->steps++;
    const bool negates = term.op == OP_EQUAL && !term.operands[1] &&
                         range_within(tracer_term(tracer, term.operands[0]).range, (Range){0, 1});
    const bool is_connective = is_test && (negates || term.op == OP_IF);
    if (is_test && !is_connective)
        note_hiding_leaves(finder, formula);
    if (term.op == OP_INPUT && !(*number_map_slot(&finder->visited, formula, 0, 2))++)
        PUSH(finder->arena, &finder->inputs, formula);
    for (size_t i = 0; i < operation_arity(term.op); i++) {
        if (term.op != OP_EQUAL && operation_arity(term.op) > 1)
            *number_map_slot(&finder->computed, formula_uncast(&tracer->pool, term.operands[i]), 0, 0) = true;
        visit(finder, term.operands[i], is_connective || (term.op == OP_IF && !i));
    }
}

typedef struct {
    const NumberMap *leaves; // those whose entry has one of `bits`
    uint32_t bits;
    uint32_t traits; // and which have one of these
} LeafSet;

static bool settles(Independence *independence, Formula formula, Formula *where) {
    const LeafSet *set = independence->context;
    const bool has_traits = formula_has(independence->pool, formula, set->traits);
    *where = has_traits ? FORMULA_ZERO : FORMULA_ONE;
    return !has_traits || number_map_get(set->leaves, formula, 0, 0) & set->bits;
}

static Formula where_dependent(const Finder *finder, Formula formula, LeafSet set) {
    Pool *pool = &finder->tracer->pool;
    Independence independence = {pool, settles, &set, {.arena = finder->arena}};
    return formula_not(pool, formula_where_independent(&independence, formula));
}

// A lost value within a figure is left to the prover, which tries every value of it.
static Formula where_figures_depend(const Finder *finder, const Formula *figures, FigureGroup group,
                                    LeafSet set) {
    Formula where = FORMULA_ZERO;
    set.traits = HAS_INPUT;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        if (figure_group_of(i) == group)
            where = formula_or(&finder->tracer->pool, where_dependent(finder, figures[i], set), where);
    return where;
}

// `checks` are the tests on the way that can stop the program.
static void find_lost_tests(Finder *finder, const Formula *figures, FormulaList checks) {
    Tracer *tracer = finder->tracer;
    for (FigureGroup group = 0; group < GROUP_COUNT; group++) {
        const LeafSet set = {&finder->untested, 1U << group, HAS_INPUT | HAS_LOST};
        Formula first = FORMULA_ZERO;
        for (size_t i = finder->hiding.count; i--;)
            if (number_map_get(set.leaves, finder->hiding.items[i], 0, 0) & set.bits)
                first = finder->hiding.items[i];
        if (!first)
            continue;
        Formula where = where_figures_depend(finder, figures, group, set);
        for (size_t i = 0; i < checks.count; i++)
            where = formula_or(&tracer->pool, where_dependent(finder, checks.items[i], set), where);
        const Term leaf = tracer_term(tracer, first);
        const Loss loss = {LOSS_LOST_TEST, leaf.loss ? leaf.loss->place : (Place){0},
                           leaf.loss ? leaf.loss->detail : leaf.name};
        add_doubt(finder, DOUBTED_VALUE, set.bits, where, loss, leaf.loss ? first : FORMULA_ZERO);
    }
}

static void find_enum(Finder *finder, Formula input) {
    Pool *pool = &finder->tracer->pool;
    const struct DoubtLog *log = finder->tracer->doubts;
    const uint32_t position = number_map_get(&log->enum_positions, input, 0, 0);
    const EnumUse *use = position ? log->enums.items[position - 1] : NULL;
    if (!use || (use->has_namesake && number_map_get(&finder->computed, input, 0, 0)))
        return;
    const Term term = *formula_term(pool, input);
    Formula is_named = FORMULA_ZERO;
    for (size_t i = use->values.count; i--;) {
        Range run = use->values.items[i];
        run = range_within(run, term.range) ? run : range_wrap(range_of(run.low), term.type);
        const Formula is_below = formula_apply(pool, OP_LESS, input, formula_number(pool, run.low));
        const Formula is_within = formula_apply(pool, OP_LESS, input, formula_number(pool, run.high + 1));
        is_named = formula_or(pool, formula_and(pool, formula_not(pool, is_below), is_within), is_named);
    }
    add_doubt(finder, DOUBTED_VALUE, ALL_GROUPS, formula_not(pool, is_named),
              BECAUSE(LOSS_NO_ENUMERATOR, term.name), FORMULA_ZERO);
}

static void find_own_input(Finder *finder, const Formula *figures, Formula input) {
    const uint32_t groups = number_map_get(&finder->marks, input, 0, 0);
    const LeafSet set = {&finder->tracer->doubts->own_inputs, true, HAS_INPUT};
    for (FigureGroup group = 0; number_map_get(set.leaves, input, 0, 0) && group < GROUP_COUNT; group++)
        if (groups & 1U << group)
            add_doubt(finder, DOUBTED_VALUE, 1U << group, where_figures_depend(finder, figures, group, set),
                      BECAUSE(LOSS_CALL, tracer_term(finder->tracer, input).name), FORMULA_ZERO);
}

// Code that is given a kernel's address may opt in for it, to as much as the GPU grants.
static void find_unseen_opt_in(Finder *finder, Formula kernel, const Formula *figures) {
    Tracer *tracer = finder->tracer;
    Pool *pool = &tracer->pool;
    const Symbol *symbol = symbol_in(tracer, kernel);
    if (!symbol || !audit_has_lost(tracer, symbol) || figures[FIGURE_SMEM] == FORMULA_ZERO)
        return;
    const Formula is_settled = formula_or(
        pool, formula_apply(pool, OP_EQUAL, figures[FIGURE_OPT_IN_STAGE], formula_number(pool, OPT_IN_MADE)),
        formula_apply(pool, OP_LESS, opt_in_most(pool), figures[FIGURE_SMEM]));
    add_doubt(finder, DOUBTED_VALUE, 1U << GROUP_SMEM, formula_not(pool, is_settled),
              BECAUSE(LOSS_OPT_IN, NULL), FORMULA_ZERO);
}

// Compute capability 10.7 has a mode in which a block gets more shared memory than any opt-in gives.
static void find_later_mode(Finder *finder, Formula kernel) {
    Tracer *tracer = finder->tracer;
    const Range mode = tracer_term(tracer, finder->call->arguments[ARGUMENT_OPT_IN]).range;
    if (mode.low > ALLOW_NON_PORTABLE || attributes_may_lift_limits(tracer, finder->arena, kernel))
        add_doubt(finder, DOUBTED_VALUE, 1U << GROUP_SMEM, FORMULA_ONE, BECAUSE(LOSS_OPT_IN, NULL),
                  FORMULA_ZERO);
}

// Returns the checks among the notes. Only the latest notes are looked at, so that a function with many
// launches does not take the square of its size.
static FormulaList find_in_notes(Finder *finder) {
    Tracer *tracer = finder->tracer;
    const AssumptionSpan span = finder->call->assumed;
    const size_t count =
        (size_t)figure_min((int64_t)(span.end.doubts - span.first.doubts), MAX_NOTES_WEIGHED);
    FormulaList checks = {0};
    for (size_t i = span.end.doubts - count; i < span.end.doubts; i++) {
        const Note *note = &tracer->doubts->notes.items[i];
        if (!condition_meets(&tracer->conditions, finder->call->when, note->guard) ||
            (note->kind == NOTED_CHECK && i >= span.in_library.doubts &&
             library_check_is_of_limit(tracer, note->test, &finder->call->arguments[ARGUMENT_GRID])))
            continue;
        if (note->kind == NOTED_CALL) {
            find_call(finder, note, tracer->doubts->notes.items + span.end.doubts);
        } else if (note->kind == NOTED_HANDED_TEST) {
            find_handed_test(finder, note);
        } else if (weigh(finder, note->test, 0) & ALL_GROUPS ||
                   is_telling_number(tracer_term(tracer, finder->smem))) {
            const Formula check =
                formula_if(&tracer->pool, on_the_way(finder, note->guard), note->test, FORMULA_ONE);
            PUSH(finder->arena, &checks, check);
        }
    }
    return checks;
}

bool doubts_for(Tracer *tracer, const LaunchCall *call, Formula kernel, const Formula figures[FIGURE_COUNT],
                Doubts *doubts) {
    const NumberMap empty = {.arena = arena_new()};
    Finder finder = {tracer, call, empty.arena, empty, empty, empty, empty, .computed = empty};
    mark_figures(&finder);
    FormulaList checks = find_in_notes(&finder);
    PUSH(finder.arena, &checks, figures[FIGURE_WHEN]);
    PUSH(finder.arena, &checks, figures[FIGURE_ASSUMED]);
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++)
        visit(&finder, figures[i], false);
    for (size_t i = checks.count; i--;)
        visit(&finder, checks.items[i], true);
    find_lost_tests(&finder, figures, checks);
    find_unseen_opt_in(&finder, kernel, figures);
    find_later_mode(&finder, kernel);
    for (size_t i = 0; i < finder.inputs.count; i++) {
        find_enum(&finder, finder.inputs.items[i]);
        find_own_input(&finder, figures, finder.inputs.items[i]);
    }
    arena_free(finder.arena);
    const bool are_all = finder.doubts.count <= MAX_DOUBTS && finder.steps <= MAX_DOUBT_STEPS;
    *doubts = are_all ? finder.doubts : (Doubts){0};
    return are_all;
}
