#include "formula/congruence.h"

enum { WORD_BITS = 32 };

typedef struct {
    Formula term;
    uint32_t factor;
} Addend;

// Unsigned arithmetic wraps as the low word does.
typedef struct {
    Addend addends[MAX_SUM_SIZE];
    size_t count;
    uint32_t constant;
} Sum;

Formula formula_low_word(const Pool *pool, Formula formula) {
    for (const Term *term; operation_arity((term = formula_term(pool, formula))->op) == 1 &&
                           (!term->type.bits || term->type.bits >= WORD_BITS);)
        formula = term->operands[0];
    return formula;
}

static bool are_equal_pairs(const Pool *pool, const Formula a[2], Formula first, Formula second) {
    return formula_low_words_equal(pool, a[0], first) && formula_low_words_equal(pool, a[1], second);
}

// The low word of each of these operations rests only on its operands' low words.
static bool is_same_addend(const Pool *pool, Formula first, Formula second) {
    const Term *a = formula_term(pool, first);
    const Term *b = formula_term(pool, second);
    if (first == second || a->op != b->op)
        return first == second;
    switch (a->op) {
    case OP_MULTIPLY:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return are_equal_pairs(pool, a->operands, b->operands[0], b->operands[1]) ||
               are_equal_pairs(pool, a->operands, b->operands[1], b->operands[0]);
    case OP_SHIFT_LEFT:
        return a->operands[1] == b->operands[1] &&
               formula_low_words_equal(pool, a->operands[0], b->operands[0]);
    case OP_IF:
        return a->operands[0] == b->operands[0] &&
               are_equal_pairs(pool, a->operands + 1, b->operands[1], b->operands[2]);
    default:
        return false;
    }
}

static void add(const Pool *pool, Sum *sum, Formula formula, uint32_t factor) {
    formula = formula_low_word(pool, formula);
    const Term *term = formula_term(pool, formula);
    if (term->op == OP_NUMBER) {
        sum->constant += factor * (uint32_t)term->range.low;
    } else if (term->op == OP_ADD || term->op == OP_SUBTRACT) {
        add(pool, sum, term->operands[0], factor);
        add(pool, sum, term->operands[1], term->op == OP_ADD ? factor : -factor);
    } else if (term->op == OP_MULTIPLY && formula_is_number(pool, term->operands[1])) {
        add(pool, sum, term->operands[0],
            factor * (uint32_t)formula_term(pool, term->operands[1])->range.low);
    } else {
        size_t i = 0;
        while (i < sum->count && !is_same_addend(pool, sum->addends[i].term, formula))
            i++;
        if (i == sum->count)
            sum->addends[sum->count++] = (Addend){formula, 0};
        sum->addends[i].factor += factor;
    }
}

bool formula_low_words_differ_by(const Pool *pool, Formula a, Formula b, uint32_t *difference) {
    *difference = 0;
    if (formula_low_word(pool, a) == formula_low_word(pool, b))
        return true;
    if (formula_term(pool, a)->size + formula_term(pool, b)->size > MAX_SUM_SIZE)
        return false;
    Sum sum = {0};
    add(pool, &sum, a, 1);
    add(pool, &sum, b, UINT32_MAX);
    *difference = sum.constant;
    for (size_t i = 0; i < sum.count; i++)
        if (sum.addends[i].factor)
            return false;
    return true;
}

bool formula_low_words_equal(const Pool *pool, Formula a, Formula b) {
    uint32_t difference;
    return formula_low_words_differ_by(pool, a, b, &difference) && !difference;
}
