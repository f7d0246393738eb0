// Formulas over whole numbers. Each is a term in a pool, after its operands, and equal terms are one term.
#pragma once

#include "formula/limits.h"
#include "formula/loss.h"
#include "formula/range.h"
#include "util/map.h"

typedef uint32_t Formula;

enum { FORMULA_ZERO, FORMULA_ONE };

// What lies under a term.
enum {
    HAS_INPUT = 1,
    HAS_LOST = 2,
    HAS_FACT = 4,
    HAS_GPU_INPUT = 8, // an input or a lost value that may describe the GPU
    HAS_CALL_RESULT = 16,
    HAS_HANDLE = 32,
    HAS_STATED = 64, // an input whose values the manifest states; it does not count as HAS_INPUT
    HAS_QUERY = 128, // with HAS_GPU_INPUT: it came of a query, and is not only named so
};

// What a value that is computed from one with these traits keeps of them.
static inline uint8_t traits_of_gpu(uint32_t traits) {
    return traits & (HAS_FACT | HAS_QUERY) ? HAS_GPU_INPUT | HAS_QUERY : traits & HAS_GPU_INPUT;
}

typedef struct {
    Range range; // a number's value; for any other term, what it can be whatever its leaves are
    Operation op;
    Formula operands[3];
    IntType type;     // of an input, a lost value, OP_WRAP and OP_FIT
    const char *name; // of an input
    const Loss *loss; // of a lost value; NULL if results were saved without it
    // Which fact or handle it is. Inputs with one tag are two readings of one thing: a proof lets them
    // differ, and a witness does not.
    uint32_t tag;
    uint32_t size; // as a tree, up to a limit
    uint16_t depth;
    uint8_t traits;
} Term;

typedef LIST(Term) Terms;
typedef LIST(Formula) FormulaList;

typedef struct {
    Arena *arena;
    Terms terms;
    NumberMap shared;
    bool has_dropped_handle; // a term with a handle under it has become a lost value
} Pool;

Pool pool_new(Arena *arena);
// A copy of its terms and their losses, which outlasts the pool. The names of inputs are not copied.
Terms formula_keep_terms(Arena *arena, const Pool *pool);
static inline size_t operation_arity(Operation op) {
    if (op == OP_NUMBER || op == OP_INPUT || op == OP_LOST || op == OP_FACT || op == OP_HANDLE)
        return 0;
    return op == OP_WRAP || op == OP_FIT ? 1 : op == OP_IF ? 3 : 2;
}

// Whether it brings a value back into a range of the program's choosing, however large that value is.
static inline bool operation_caps(Operation op) {
    return op == OP_MIN || op == OP_REMAINDER;
}

// Whether it reads an input with the other sign. Clang's integers have none, so the input's may be a wrong
// guess.
static inline bool term_changes_sign(const Term *term, const Term *operand) {
    return term->op == OP_WRAP && operand->op == OP_INPUT && operand->type.bits == term->type.bits;
}

// The pointer lasts until the next term is made.
static inline Term *formula_term(const Pool *pool, Formula formula) {
    return &pool->terms.items[formula];
}

static inline bool formula_is_number(const Pool *pool, Formula formula) {
    return formula_term(pool, formula)->op == OP_NUMBER;
}

// What is left once all conversions are taken off, the narrow ones too.
static inline Formula formula_uncast(const Pool *pool, Formula formula) {
    while (operation_arity(formula_term(pool, formula)->op) == 1)
        formula = formula_term(pool, formula)->operands[0];
    return formula;
}
static inline bool formula_has(const Pool *pool, Formula formula, uint32_t traits) {
    return formula_term(pool, formula)->traits & traits;
}

Formula formula_number(Pool *pool, Wide number);
Formula formula_fact(Pool *pool, uint32_t fact);
// These three make a new leaf each time. `traits` are added to those of its kind.
Formula formula_input(Pool *pool, IntType type, const char *name, uint32_t tag, uint32_t traits);
Formula formula_lost(Pool *pool, IntType type, uint32_t traits, const Loss *loss);
Formula formula_handle(Pool *pool, uint32_t tag);

// These simplify as they go. A term that has no value, or is nested too deeply, becomes a lost one.
Formula formula_apply(Pool *pool, Operation op, Formula a, Formula b);
// `op` is OP_WRAP or OP_FIT.
Formula formula_convert(Pool *pool, Operation op, IntType type, Formula a);
Formula formula_if(Pool *pool, Formula condition, Formula a, Formula b);
Formula formula_not(Pool *pool, Formula a);
Formula formula_and(Pool *pool, Formula a, Formula b);
Formula formula_or(Pool *pool, Formula a, Formula b);
// The term, with its operands already in this pool.
Formula formula_rebuild(Pool *pool, const Term *term);

// Copies formulas from one list of terms into a pool. Start it with `to`, `from` and `done.arena`.
typedef struct Copier Copier;
struct Copier {
    Pool *to;
    const Terms *from;
    NumberMap done;
    // May give a term's copy itself. NULL to copy all as it is.
    bool (*replace)(Copier *copier, const Term *term, Formula *copy);
    void *context;
};

Formula formula_copy(Copier *copier, Formula formula);
// Makes the copier take one term for another.
void formula_substitute(Copier *copier, Formula original, Formula copy);
// The inputs, stated or not, and lost values under a formula, from left to right.
FormulaList formula_leaves(Arena *arena, const Terms *terms, Formula formula);
