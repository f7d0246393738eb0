#include "trace/arithmetic.h"

#include "trace/memory.h"
#include "trace/real.h"

typedef struct {
    const Instruction *instruction;
    Formula other;
} Pair;

// Two places in one object compare as their offsets do, and other objects in sight are not the same.
static Formula compute_addresses(Tracer *tracer, Formula right, const void *context) {
    const Pair *pair = context;
    const Operation op = pair->instruction->op;
    const Formula left = pair->other;
    if (!formula_has(&tracer->pool, left, HAS_HANDLE) && !formula_has(&tracer->pool, right, HAS_HANDLE))
        return value_compute(tracer, pair->instruction, left, right);
    const Address *a = address_in(tracer, left);
    const Address *b = address_in(tracer, right);
    const bool is_known = a && b && !a->is_vague && !b->is_vague;
    const bool has_offsets = is_known && a->object == b->object && addressing_of(tracer)->share_base(a, b);
    const Address *own = a ? a : b;
    if (has_offsets && (op == OP_EQUAL || op == OP_LESS || op == OP_SUBTRACT))
        return formula_number(&tracer->pool, range_apply(op, range_of(a->bytes), range_of(b->bytes)).low);
    if (op == OP_EQUAL && own && !own->object->pointer &&
        (left == FORMULA_ZERO || right == FORMULA_ZERO ||
         (is_known && a->object != b->object && !b->object->pointer)))
        return FORMULA_ZERO;
    if (op != OP_EQUAL && op != OP_LESS) {
        memory_escape(tracer, left);
        memory_escape(tracer, right);
    }
    return value_lost(tracer, pair->instruction->type.integer, BECAUSE(LOSS_OPERATION, NULL), FORMULA_ZERO);
}

static Formula compute_with_each(Tracer *tracer, Formula left, const void *context) {
    const Pair *pair = context;
    return value_each(tracer, pair->other, compute_addresses, &(Pair){pair->instruction, left});
}

Formula value_equal(Tracer *tracer, Formula a, Formula b, IntType view) {
    return value_compute(tracer,
                         &(Instruction){DO_COMPUTE, OP_EQUAL, .type.integer = TYPE_BOOL, .view = view}, a, b);
}

// GCC computes unsigned(32 - rows) as 32 - unsigned(rows) if `rows` is wider, and so adds a wrap that the
// source does not have. A proof would leave out each input that wraps there. The result is the same without
// it.
static Formula without_narrowing(const Tracer *tracer, Formula operand, IntType type) {
    const Term term = tracer_term(tracer, operand);
    const Range wide = tracer_term(tracer, term.operands[0]).range;
    return term.op == OP_WRAP && term.type.bits == type.bits && type.bits == 32 && wide.low < INT32_MIN
               ? term.operands[0]
               : operand;
}

Formula value_compute(Tracer *tracer, const Instruction *instruction, Formula left, Formula right) {
    Pool *pool = &tracer->pool;
    const IntType type = instruction->type.integer;
    IntType view = instruction->view;
    if (formula_has(pool, left, HAS_HANDLE) || formula_has(pool, right, HAS_HANDLE))
        return value_each(tracer, left, compute_with_each, &(Pair){instruction, right});
    if (instruction->type.kind == KIND_OTHER)
        return real_compute(tracer, instruction->op, left, right, instruction->type);
    const Object *pointee =
        instruction->op == OP_EQUAL && right == FORMULA_ZERO ? object_pointed_at(tracer, left) : NULL;
    if (pointee && condition_implies(&tracer->conditions, tracer->path, pointee->was_read))
        return FORMULA_ZERO;
    // Equality needs both sides read alike, and the one that is no number says how.
    if (view.sign == SIGN_EITHER)
        view.sign = tracer_term(tracer, formula_is_number(pool, left) ? right : left).range.low < 0
                        ? SIGN_SIGNED
                        : SIGN_UNSIGNED;
    left = value_as(tracer, left, view);
    right = value_as(tracer, right, view);
    // Compilers write an unsigned x - 1 as x + 4294967295.
    if ((instruction->op == OP_ADD || instruction->op == OP_MULTIPLY) && !instruction->cannot_overflow &&
        formula_is_number(pool, right))
        right = value_as(tracer, right, (IntType){type.bits, SIGN_SIGNED});
    if ((instruction->op == OP_ADD || instruction->op == OP_SUBTRACT || instruction->op == OP_MULTIPLY) &&
        !instruction->cannot_overflow) {
        left = without_narrowing(tracer, left, type);
        right = without_narrowing(tracer, right, type);
    }
    const Formula exact = formula_apply(pool, instruction->op, left, right);
    return instruction->cannot_overflow ? formula_convert(pool, OP_FIT, type, exact)
                                        : value_as(tracer, exact, type);
}
