#include "trace/kept_attributes.h"

#include "formula/facts.h"
#include "formula/unwrapped.h"
#include "trace/address.h"
#include "trace/audit.h"

enum { KERNEL, IS_FILLED };

struct KeptAttributes {
    NumberMap tables; // by a table's address, and one of those two
};

struct KeptAttributes *kept_attributes_new(Arena *arena) {
    return COPY(arena, &(struct KeptAttributes){.tables.arena = arena});
}

// 0 unless the figures are all as one kernel's query gave them.
static Formula kernel_of(Tracer *tracer, const Formula *figures) {
    static const uint32_t facts[] = {FACT_KERNEL_MAX_THREADS, FACT_KERNEL_REGISTERS, FACT_KERNEL_SMEM};
    Formula kernel = FORMULA_ZERO;
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const Term term =
            tracer_term(tracer, formula_unconverted(&tracer->pool, value_here(tracer, figures[i])));
        if (term.op != OP_OF_KERNEL || term.operands[1] != formula_fact(&tracer->pool, facts[i]) ||
            (kernel && term.operands[0] != kernel))
            return FORMULA_ZERO;
        kernel = term.operands[0];
    }
    return kernel;
}

void kept_attributes_add(Tracer *tracer, Formula table, const Formula *figures) {
    NumberMap *tables = &tracer->kept_attributes->tables;
    const Formula kernel = kernel_of(tracer, figures);
    Formula *kept = number_map_slot(tables, table, KERNEL, 0);
    if (!(*number_map_slot(tables, table, IS_FILLED, 0))++) {
        *kept = kernel;
    } else if (*kept && *kept != kernel) {
        // The launches that were given its attributes may really have had these.
        audit_lose_kernels(tracer, symbol_in(tracer, *kept), LOSS_MEMORY);
        *kept = FORMULA_ZERO;
    }
}

Formula kept_attributes_kernel(const Tracer *tracer, Formula table) {
    return number_map_get(&tracer->kept_attributes->tables, table, KERNEL, 0);
}
