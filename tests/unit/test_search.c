// Ranges, simplification and the search, against trying every value of two small inputs.
#include "support.h"

#include "formula/walk.h"

enum { LEAST = -16, MOST = 15, UNSIGNED_MOST = 31, NODES = 14, ROUNDS = 1500, STEPS = 10000000 };

#define NO_VALUE (-WIDE_LIMIT)

// A formula as it was asked for, before any simplifying.
typedef struct {
    Wide number;
    Operation op;
    size_t operands[3];
    IntType type;
    Formula formula;
} Node;

typedef struct {
    Node nodes[NODES];
    Pool pool;
} Sample;

static const Operation binary[] = {OP_ADD,        OP_SUBTRACT,    OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER,
                                   OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_AND,      OP_OR,     OP_XOR,
                                   OP_MIN,        OP_MAX,         OP_LESS,     OP_EQUAL,  OP_ROOT};

static Wide root(Wide square, bool rounds_up) {
    Wide side = 0;
    while (rounds_up ? side * side < square : (side + 1) * (side + 1) <= square)
        side++;
    return square < 0 ? NO_VALUE : side;
}

static Wide apply(Operation op, Wide a, Wide b) {
    const bool is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (a == NO_VALUE || b == NO_VALUE || (is_shift && (b < 0 || b > 63)) ||
        ((op == OP_DIVIDE || op == OP_REMAINDER) && !b))
        return NO_VALUE;
    if (op == OP_ROOT)
        return root(a, b > 0);
    const Wide power = is_shift ? (Wide)1 << b : 1;
    const Wide divisor = b ? b : 1;
    const Wide results[OP_COUNT] = {[OP_ADD] = a + b,
                                    [OP_SUBTRACT] = a - b,
                                    [OP_MULTIPLY] = a * b,
                                    [OP_DIVIDE] = a / divisor,
                                    [OP_REMAINDER] = a % divisor,
                                    [OP_SHIFT_LEFT] = a * power,
                                    [OP_SHIFT_RIGHT] = (a - (a & (power - 1))) / power,
                                    [OP_AND] = a & b,
                                    [OP_OR] = a | b,
                                    [OP_XOR] = a ^ b,
                                    [OP_MIN] = a < b ? a : b,
                                    [OP_MAX] = a > b ? a : b,
                                    [OP_LESS] = a < b,
                                    [OP_EQUAL] = a == b};
    return results[op];
}

static Wide compute(Operation op, IntType type, Wide a, Wide b, Wide c) {
    if (a == NO_VALUE || op == OP_IF)
        return a == NO_VALUE ? a : a ? b : c;
    if (operation_arity(op) == 2)
        return apply(op, a, b);
    const Wide modulus = (Wide)1 << type.bits;
    const Wide bits = a & (modulus - 1);
    const Wide wrapped = type.sign == SIGN_SIGNED && bits >= modulus / 2 ? bits - modulus : bits;
    return op == OP_WRAP || wrapped == a ? wrapped : NO_VALUE;
}

static Wide value_as_asked(const Sample *sample, Wide x, Wide y) {
    Wide values[NODES] = {x, y};
    for (size_t i = 2; i < NODES; i++) {
        const Node *node = &sample->nodes[i];
        values[i] = node->op == OP_NUMBER ? node->number
                                          : compute(node->op, node->type, values[node->operands[0]],
                                                    values[node->operands[1]], values[node->operands[2]]);
    }
    return values[NODES - 1];
}

static Wide value_as_built(const Sample *sample, Formula formula, Wide x, Wide y) {
    const Term *term = formula_term(&sample->pool, formula);
    Wide operands[3] = {0};
    if (!operation_arity(term->op))
        return term->op == OP_NUMBER ? term->range.low : term->op == OP_LOST ? NO_VALUE : term->tag ? y : x;
    for (size_t i = 0; i < operation_arity(term->op); i++)
        operands[i] = value_as_built(sample, term->operands[i], x, y);
    return compute(term->op, term->type, operands[0], operands[1], operands[2]);
}

static Node random_node(Sample *sample, size_t position) {
    Node node = {random_between(-3, 40), binary[random_between(0, COUNT_OF(binary) - 1)],
                 .type = {(uint8_t)random_between(3, 9), random_one_in(2) ? SIGN_SIGNED : SIGN_UNSIGNED}};
    Term term = {range_of(node.number), .type = node.type};
    bool is_large = false;
    for (size_t i = 0; i < 3; i++) {
        node.operands[i] = random_one_in(3) ? position - 1 : (size_t)random_between(0, (int64_t)position - 1);
        term.operands[i] = sample->nodes[node.operands[i]].formula;
        is_large |=
            !range_within(formula_term(&sample->pool, term.operands[i])->range, (Range){-65536, 65536});
    }
    node.op = position < 5                   ? OP_NUMBER
              : is_large || random_one_in(8) ? OP_WRAP
              : random_one_in(16)            ? OP_FIT
              : random_one_in(5)             ? OP_IF
                                             : node.op;
    term.op = node.op;
    node.formula = formula_rebuild(&sample->pool, &term);
    return node;
}

static Formula random_sample(Sample *sample) {
    sample->pool = pool_new(arena);
    sample->nodes[0].formula = formula_input(&sample->pool, (IntType){5, SIGN_SIGNED}, "x", 0, 0);
    sample->nodes[1].formula = formula_input(&sample->pool, (IntType){5, SIGN_UNSIGNED}, "y", 1, 0);
    for (size_t i = 2; i < NODES; i++)
        sample->nodes[i] = random_node(sample, i);
    return sample->nodes[NODES - 1].formula;
}

static Range random_range(void) {
    const int64_t low = random_between(-20, 40);
    return (Range){low, low + (random_one_in(3) ? 0 : random_between(0, 20))};
}

TEST(an_operation_on_ranges_covers_its_values_and_narrowing_loses_none) {
    for (size_t round = 0; round < 4 * (size_t)ROUNDS; round++) {
        const Operation op = binary[round % COUNT_OF(binary)];
        const Range a = random_range();
        const Range b = random_range();
        const Range whole = range_apply(op, a, b);
        const Range wanted = range_meet(
            whole, op == OP_LESS || op == OP_EQUAL ? range_of(random_between(0, 1)) : random_range());
        Range narrowed[2] = {a, b};
        if (!range_is_empty(wanted))
            range_narrow_operands(op, wanted, &narrowed[0], &narrowed[1]);
        for (Wide x = a.low; x <= a.high; x++)
            for (Wide y = b.low; y <= b.high; y++) {
                const Range value = range_of(apply(op, x, y));
                EXPECT(value.low == NO_VALUE || range_within(value, whole), "round %zu", round);
                EXPECT(!range_within(value, wanted) ||
                           (range_within(range_of(x), narrowed[0]) && range_within(range_of(y), narrowed[1])),
                       "round %zu", round);
            }
    }
}

TEST(simplifying_keeps_every_value) {
    size_t compared = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        Sample sample;
        const Formula formula = random_sample(&sample);
        for (Wide x = LEAST; x <= MOST; x++)
            for (Wide y = 0; y <= UNSIGNED_MOST; y += 1 + (x & 3)) {
                const Wide value = value_as_asked(&sample, x, y);
                const Wide built = value_as_built(&sample, formula, x, y);
                if (value == NO_VALUE || (built == NO_VALUE && formula_has(&sample.pool, formula, HAS_LOST)))
                    continue;
                compared++;
                EXPECT(built == value, "round %zu at %d, %d", round, (int)x, (int)y);
                EXPECT(range_within(range_of(value), formula_term(&sample.pool, formula)->range), "round %zu",
                       round);
            }
    }
    assert_true(compared > 100 * (size_t)ROUNDS);
}

static bool meets(const Sample *sample, const Goals *goals, Wide x, Wide y) {
    for (size_t i = 0; i < goals->count; i++)
        if (!range_within(range_of(value_as_built(sample, goals->items[i].formula, x, y)),
                          goals->items[i].range))
            return false;
    return true;
}

// The least y with which the goals are met, or NO_VALUE.
static Wide least_by_trial(const Sample *sample, const Goals *goals) {
    for (Wide y = 0; y <= UNSIGNED_MOST; y++)
        for (Wide x = LEAST; x <= MOST; x++)
            if (meets(sample, goals, x, y))
                return y;
    return NO_VALUE;
}

TEST(no_has_no_counterexample_and_yes_evaluates) {
    size_t answers[ANSWER_UNDECIDED + 1] = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        Sample sample;
        const Formula formula = random_sample(&sample);
        const Formula x = sample.nodes[0].formula;
        const Formula y = sample.nodes[1].formula;
        const Formula test = formula_not(&sample.pool, sample.nodes[NODES - 2].formula);
        const Formula condition =
            formula_or(&sample.pool, test, formula_not(&sample.pool, sample.nodes[NODES - 3].formula));
        Goals goals =
            goals_with(goals_with((Goals){0}, y, (Range){0, UNSIGNED_MOST}), formula, random_range());
        goals = goals_with(goals, condition, range_of(random_one_in(4)));
        if (formula_has(&sample.pool, formula, HAS_LOST) || formula_has(&sample.pool, condition, HAS_LOST))
            continue;
        Search search = {arena, &sample.pool.terms, .steps_left = STEPS};
        const Wide least = least_by_trial(&sample, &goals);
        const Answer answer = search_solve(&search, &goals, formula);
        answers[answer]++;
        EXPECT(answer == (least == NO_VALUE ? ANSWER_NO : ANSWER_YES), "round %zu", round);
        if (answer == ANSWER_NO)
            continue;
        assert_int_equal(search_least(&search, &goals, formula, y), ANSWER_YES);
        EXPECT(search.values[y].low == least, "round %zu", round);
        EXPECT(meets(&sample, &goals, search.values[x].low, least) &&
                   meets(&sample, &goals, search.values[x].high, least),
               "round %zu", round);
        EXPECT(search_narrow(&search, &goals) && range_within(range_of(least), search.values[y]), "round %zu",
               round);
    }
    assert_true(answers[ANSWER_YES] > ROUNDS / 10 && answers[ANSWER_NO] > ROUNDS / 10);
}

TEST(a_walk_finds_values_among_divisions) {
    Pool pool = pool_new(arena);
    const Formula n = formula_input(&pool, (IntType){32, SIGN_SIGNED}, "n", 0, 0);
    Goals goals = {0};
    for (int32_t divisor = 2; divisor <= 5; divisor++)
        goals = goals_with(goals, formula_apply(&pool, OP_REMAINDER, n, formula_number(&pool, divisor)),
                           range_of(divisor - 1));
    GoalSlices slices = {0};
    assert_true(goals_slice(arena, &pool.terms, &goals, n, true, &slices));
    const GoalSlice *slice = slices.items[0];
    Range *ranges = NEW(arena, Range, slice->terms.count);
    for (size_t i = 0; i < slice->terms.count; i++)
        ranges[i] = slice->terms.items[i].range;
    assert_true(walk_to_goals(&(Search){.steps_left = STEPS}, arena, slice, ROUNDS, ranges));
    assert_true(range_is_point(ranges[slice->focus]) && ranges[slice->focus].low % 60 == 59);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_walk_finds_values_among_divisions),
        CASE(an_operation_on_ranges_covers_its_values_and_narrowing_loses_none),
        CASE(simplifying_keeps_every_value),
        CASE(no_has_no_counterexample_and_yes_evaluates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
