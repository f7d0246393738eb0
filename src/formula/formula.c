// Terms are simplified as they are made, and a table finds any equal term that was made before. So two
// spellings of one thing mostly get one index, and can be compared with ==. For example `n > 256 ? 256 : n`
// becomes min(n, 256), and x * 1 is x. A truth is a term in 0..1, and `a && b` is the choice a ? b : 0.
#include "formula/formula.h"

#include "formula/facts.h"

#define TERM(formula) formula_term(pool, formula)

static Formula append(Pool *pool, Term term) {
    term.size = term.size < MAX_TERM_SIZE ? term.size + 1 : MAX_TERM_SIZE;
    PUSH(pool->arena, &pool->terms, term);
    return (Formula)pool->terms.count - 1;
}

static Formula share(Pool *pool, Term term, uint64_t first, uint64_t second) {
    const uint64_t kind = (uint64_t)term.op << 16 | (uint64_t)term.type.bits << 8 | term.type.sign;
    uint32_t *slot = number_map_slot(&pool->shared, kind, first, second);
    if (!*slot)
        *slot = append(pool, term) + 1;
    return *slot - 1;
}

Pool pool_new(Arena *arena) {
    Pool pool = {.arena = arena, .shared.arena = arena};
    formula_number(&pool, 0);
    formula_number(&pool, 1);
    return pool;
}

Terms formula_keep_terms(Arena *arena, const Pool *pool) {
    const size_t count = pool->terms.count;
    Term *terms = arena_copy(arena, pool->terms.items, count * sizeof(Term));
    for (size_t i = 0; i < count; i++)
        terms[i].loss = loss_keep(arena, terms[i].loss);
    return (Terms){terms, count, 0};
}

Formula formula_number(Pool *pool, Wide number) {
    return share(pool, (Term){.range = range_of(number)}, (uint64_t)number, (uint64_t)(number >> 64));
}

Formula formula_fact(Pool *pool, uint32_t fact) {
    return share(pool, (Term){{0, fact_most(fact)}, OP_FACT, .tag = fact, .traits = HAS_FACT}, fact, 0);
}

Formula formula_input(Pool *pool, IntType type, const char *name, uint32_t tag, uint32_t traits) {
    return append(
        pool,
        (Term){range_of_type(type), OP_INPUT, .type = type, .name = name, .tag = tag,
               .traits = (uint8_t)(HAS_INPUT | (traits & (HAS_GPU_INPUT | HAS_QUERY | HAS_CALL_RESULT)))});
}

Formula formula_lost(Pool *pool, IntType type, uint32_t traits, const Loss *loss) {
    const uint8_t on_gpu = traits_of_gpu(traits);
    return append(
        pool, (Term){range_of_type(type), OP_LOST, .type = type, .loss = loss, .traits = HAS_LOST | on_gpu});
}

Formula formula_handle(Pool *pool, uint32_t tag) {
    return append(pool, (Term){range_of_type(TYPE_ANY), OP_HANDLE, .tag = tag, .traits = HAS_HANDLE});
}

static Formula compound(Pool *pool, Term term) {
    for (size_t i = 0; i < operation_arity(term.op); i++) {
        const Term *operand = TERM(term.operands[i]);
        term.traits |= term.op == OP_OF_KERNEL && !i ? 0 : operand->traits;
        term.size += operand->size;
        term.depth = term.depth > operand->depth ? term.depth : (uint16_t)(operand->depth + 1);
    }
    if (range_is_point(term.range))
        return formula_number(pool, term.range.low);
    pool->has_dropped_handle |= term.traits & HAS_HANDLE && term.depth > MAX_TERM_DEPTH;
    if (term.depth > MAX_TERM_DEPTH)
        return formula_lost(pool, range_within(term.range, (Range){0, 1}) ? TYPE_BOOL : term.type,
                            term.traits, loss_of(LOSS_TOO_LARGE));
    if (range_is_empty(term.range))
        return formula_lost(pool, term.type, term.traits, loss_of(LOSS_NO_VALUE));
    return share(pool, term, term.operands[0], (uint64_t)term.operands[1] << 32 | term.operands[2]);
}

static bool is_truth(const Pool *pool, Formula formula) {
    return range_within(TERM(formula)->range, (Range){0, 1});
}

static bool is_negation(const Pool *pool, Formula formula) {
    const Term *term = TERM(formula);
    return term->op == OP_EQUAL && term->operands[1] == FORMULA_ZERO && is_truth(pool, term->operands[0]);
}

// A test of a choice between numbers becomes a test of its condition: (ok ? 0 : 9) == 0 is just ok.
static bool simplify_equal(Pool *pool, Formula a, Formula b, Formula *result) {
    const Term left = *TERM(a);
    if (a == b || (b == FORMULA_ONE && is_truth(pool, a)))
        *result = a == b ? FORMULA_ONE : a;
    else if (b == FORMULA_ZERO && is_negation(pool, a))
        *result = left.operands[0];
    else if (left.op == OP_IF && !is_truth(pool, a) && left.size <= MAX_SPREAD_SIZE &&
             formula_is_number(pool, b) &&
             (formula_is_number(pool, left.operands[1]) || formula_is_number(pool, left.operands[2]))) {
        const Formula first = formula_apply(pool, OP_EQUAL, left.operands[1], b);
        *result =
            formula_if(pool, left.operands[0], first, formula_apply(pool, OP_EQUAL, left.operands[2], b));
    } else
        return false;
    return true;
}

static bool leaves_as_is(Operation op, Range kept, Range other) {
    if (op == OP_MIN || op == OP_MAX)
        return op == OP_MIN ? kept.high <= other.low : kept.low >= other.high;
    if (op == OP_MULTIPLY || op == OP_DIVIDE)
        return range_within(other, range_of(1));
    return range_within(other, range_of(0)) && (op == OP_ADD || op == OP_SUBTRACT || op == OP_OR ||
                                                op == OP_XOR || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT);
}

Formula formula_apply(Pool *pool, Operation op, Formula a, Formula b) {
    const bool commutes = op == OP_ADD || op == OP_MULTIPLY || op == OP_AND || op == OP_OR || op == OP_XOR ||
                          op == OP_MIN || op == OP_MAX || op == OP_EQUAL;
    const Range first = TERM(a)->range;
    const Range second = TERM(b)->range;
    const Range range = range_apply(op, first, second);
    Formula result;
    if (range_is_point(range))
        return formula_number(pool, range.low);
    if (commutes && formula_is_number(pool, a) && !formula_is_number(pool, b))
        return formula_apply(pool, op, b, a);
    if (leaves_as_is(op, first, second) || (a == b && (op == OP_MIN || op == OP_MAX)))
        return a;
    if (commutes && leaves_as_is(op, second, first))
        return b;
    if (a == b && (op == OP_LESS || op == OP_SUBTRACT))
        return FORMULA_ZERO;
    if (op == OP_EQUAL && simplify_equal(pool, a, b, &result))
        return result;
    // One spelling for each comparison with a number, so that two tests of one thing are one term.
    if (op == OP_LESS && formula_is_number(pool, a))
        return formula_not(pool, formula_apply(pool, op, b, formula_number(pool, first.low + 1)));
    if ((op == OP_AND || op == OP_OR || op == OP_XOR) && is_truth(pool, a) && is_truth(pool, b)) {
        const Formula taken = op == OP_AND ? b : op == OP_OR ? FORMULA_ONE : formula_not(pool, b);
        return formula_if(pool, a, taken, op == OP_AND ? FORMULA_ZERO : b);
    }
    return compound(pool, (Term){range, op, .operands = {a, b}});
}

Formula formula_convert(Pool *pool, Operation op, IntType type, Formula a) {
    const Term inner = *TERM(a);
    const Range whole = range_of_type(type);
    if (range_within(inner.range, whole))
        return a;
    if (op == OP_WRAP && inner.op == OP_WRAP && type.bits && inner.type.bits >= type.bits)
        return formula_convert(pool, op, type, inner.operands[0]);
    // Compilers spell an unsigned x - 1 as x + 4294967295, which would count as an overflow.
    const Term addend = *TERM(inner.operands[1]);
    if (op == OP_WRAP && inner.op == OP_ADD && type.bits > 1 && addend.op == OP_NUMBER &&
        addend.range.low >= (Wide)1 << (type.bits - 1) && addend.range.low < (Wide)1 << type.bits) {
        const Formula negative = formula_number(pool, addend.range.low - ((Wide)1 << type.bits));
        return formula_convert(pool, op, type, formula_apply(pool, OP_ADD, inner.operands[0], negative));
    }
    const Range range = op == OP_WRAP ? range_wrap(inner.range, type) : range_meet(inner.range, whole);
    return compound(pool, (Term){range, op, {a}, .type = type});
}

// `x < 256 ? x : 256` is a min, and so is `x < 257 ? x : 256`, which is how x <= 256 is spelled. This says
// whether an arm matches the right side of the test in either way.
static bool meets(const Pool *pool, Formula arm, Formula right) {
    return arm == right || (formula_is_number(pool, arm) && formula_is_number(pool, right) &&
                            TERM(arm)->range.low == TERM(right)->range.low - 1);
}

static bool simplify_extreme(Pool *pool, Term test, const Formula arms[2], Formula *result) {
    for (size_t i = 0; test.op == OP_LESS && i < 2; i++) {
        const Term own = *TERM(arms[i]);
        const Formula other = arms[1 - i];
        const bool is_converted = own.op == OP_WRAP && own.operands[0] == test.operands[0] &&
                                  range_within(TERM(other)->range, range_of_type(own.type));
        if ((arms[i] != test.operands[0] && !is_converted) || !meets(pool, other, test.operands[1]))
            continue;
        *result = formula_apply(pool, i ? OP_MAX : OP_MIN, test.operands[0], other);
        if (is_converted)
            *result = formula_convert(pool, OP_WRAP, own.type, *result);
        return true;
    }
    return false;
}

Formula formula_if(Pool *pool, Formula condition, Formula a, Formula b) {
    Formula result;
    if (a == b || formula_is_number(pool, condition))
        return condition == FORMULA_ZERO ? b : a;
    if (!is_truth(pool, condition))
        return formula_if(pool, formula_not(pool, condition), b, a);
    if (is_negation(pool, condition))
        return formula_if(pool, TERM(condition)->operands[0], b, a);
    if (a <= FORMULA_ONE && b <= FORMULA_ONE)
        return a == FORMULA_ONE ? condition : formula_not(pool, condition);
    if (simplify_extreme(pool, *TERM(condition), (const Formula[]){a, b}, &result))
        return result;
    return compound(pool,
                    (Term){range_join(TERM(a)->range, TERM(b)->range), OP_IF, .operands = {condition, a, b}});
}

Formula formula_not(Pool *pool, Formula a) {
    return formula_apply(pool, OP_EQUAL, a, FORMULA_ZERO);
}

Formula formula_and(Pool *pool, Formula a, Formula b) {
    return formula_if(pool, a, b, FORMULA_ZERO);
}

Formula formula_or(Pool *pool, Formula a, Formula b) {
    return a == b ? a : formula_if(pool, a, FORMULA_ONE, b);
}

Formula formula_rebuild(Pool *pool, const Term *term) {
    switch (term->op) {
    case OP_NUMBER:
        return formula_number(pool, term->range.low);
    case OP_INPUT:
        return formula_input(pool, term->type, term->name, term->tag, term->traits);
    case OP_LOST:
        return formula_lost(pool, term->type, term->traits, term->loss);
    case OP_HANDLE:
        return formula_lost(pool, term->type, term->traits, loss_of(LOSS_MEMORY));
    case OP_FACT:
        return formula_fact(pool, term->tag);
    case OP_WRAP:
    case OP_FIT:
        return formula_convert(pool, term->op, term->type, term->operands[0]);
    case OP_IF:
        return formula_if(pool, term->operands[0], term->operands[1], term->operands[2]);
    default:
        return formula_apply(pool, term->op, term->operands[0], term->operands[1]);
    }
}

void formula_substitute(Copier *copier, Formula original, Formula copy) {
    *number_map_slot(&copier->done, original, 0, 0) = copy + 1;
}

Formula formula_copy(Copier *copier, Formula formula) {
    uint32_t *done = number_map_slot(&copier->done, formula, 0, 0);
    if (*done)
        return *done - 1;
    Term term = copier->from->items[formula];
    Formula copy;
    if (!copier->replace || !copier->replace(copier, &term, &copy)) {
        for (size_t i = 0; i < operation_arity(term.op); i++) {
            const bool is_dead_arm =
                term.op == OP_IF && i && term.operands[0] == (i == 1 ? FORMULA_ZERO : FORMULA_ONE);
            term.operands[i] = is_dead_arm ? FORMULA_ZERO : formula_copy(copier, term.operands[i]);
        }
        copy = formula_rebuild(copier->to, &term);
    }
    *done = copy + 1;
    return copy;
}

static void gather_leaves(const Terms *terms, Formula formula, NumberMap *seen, FormulaList *leaves) {
    const Term *term = &terms->items[formula];
    if (!(term->traits & (HAS_INPUT | HAS_LOST | HAS_STATED)) || (*number_map_slot(seen, formula, 0, 0))++)
        return;
    if (!operation_arity(term->op))
        PUSH(seen->arena, leaves, formula);
    for (size_t i = 0; i < operation_arity(term->op); i++)
        gather_leaves(terms, term->operands[i], seen, leaves);
}

FormulaList formula_leaves(Arena *arena, const Terms *terms, Formula formula) {
    FormulaList leaves = {0};
    gather_leaves(terms, formula, &(NumberMap){.arena = arena}, &leaves);
    return leaves;
}
