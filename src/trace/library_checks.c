#include "trace/library_checks.h"

#include "formula/congruence.h"
#include "formula/facts.h"
#include "launch/formulas.h"
#include "trace/value.h"

enum { MOST_THREADS = 1024 }; // in a block, on every GPU

const Frame *library_entry(const Tracer *tracer) {
    const Frame *entry = NULL;
    bool is_inside = tracer->own_line.in_library;
    bool has_left = tracer->own_line.place.file && !is_inside;
    for (const Frame *frame = tracer->frame; frame->caller; frame = frame->caller) {
        if (!has_left && frame->called_at.place.file && !frame->called_at.in_library) {
            entry = is_inside ? frame : NULL;
            has_left = true;
        }
        is_inside |= frame->called_at.in_library;
        if (frame->caller->flow->follows_handlers)
            return NULL;
    }
    return entry;
}

Formula library_refused_size(Tracer *tracer, const Block *block) {
    if (!tracer->own_line.in_library || !library_entry(tracer))
        return FORMULA_ZERO;
    for (size_t i = block->instructions.count; i--;) {
        const Instruction *test = &block->instructions.items[i];
        if (test->opcode != DO_COMPUTE || test->op != OP_LESS)
            continue;
        const Formula limit = operand_value(tracer, test->operands[0]);
        const Formula size = operand_value(tracer, test->operands[1]);
        const Wide most = tracer_term(tracer, limit).range.high;
        return formula_is_number(&tracer->pool, size) &&
                       tracer_term(tracer, size).range.low > wide_max(most, MOST_THREADS)
                   ? size
                   : FORMULA_ZERO;
    }
    return FORMULA_ZERO;
}

bool library_refuses_launch(Tracer *tracer, Formula size, const Formula *figures) {
    Formula threads = FORMULA_ONE;
    for (Figure i = FIGURE_BLOCK; i < FIGURE_SMEM; i++)
        threads =
            formula_apply(&tracer->pool, OP_MULTIPLY, threads, value_here(tracer, figures[i - FIGURE_GRID]));
    return size == threads || size == value_here(tracer, figures[FIGURE_SMEM - FIGURE_GRID]);
}

static bool may_be_limit_of(const Tracer *tracer, Formula formula, Figure figure) {
    Term term = tracer_term(tracer, formula_uncast(&tracer->pool, formula));
    term = term.op == OP_OF_KERNEL ? tracer_term(tracer, term.operands[1]) : term;
    if (term.op != OP_FACT)
        return term.op == OP_INPUT && term.traits & HAS_QUERY;
    return figure == FIGURE_SMEM ? term.tag == FACT_SMEM_BLOCK || term.tag == FACT_SMEM_OPT_IN
                                 : term.tag == FACT_MAX_THREADS || term.tag == FACT_KERNEL_MAX_THREADS;
}

// What a library works out from the GPU, in a way that is not followed, is taken for a limit too.
bool library_check_is_of_limit(Tracer *tracer, Formula holds, const Formula *figures) {
    const Term negation = tracer_term(tracer, holds);
    const Term is_past = tracer_term(tracer, negation.operands[0]);
    if (negation.traits & HAS_LOST && negation.traits & HAS_GPU_INPUT)
        return true;
    if (negation.op != OP_EQUAL || negation.operands[1] || is_past.op != OP_LESS)
        return false;
    for (Figure i = FIGURE_BLOCK; i <= FIGURE_SMEM; i++)
        if (may_be_limit_of(tracer, is_past.operands[0], i) &&
            formula_low_words_equal(&tracer->pool, value_here(tracer, is_past.operands[1]),
                                    value_here(tracer, figures[i - FIGURE_GRID])))
            return true;
    return false;
}
