#include "trace/test_kinds.h"

#include "formula/facts.h"
#include "trace/attribute_log.h"
#include "trace/name.h"
#include "util/text.h"

typedef struct {
    Tracer *tracer;
    Formula size;
    uint32_t kinds; // the set of TestKind to forget
    NumberMap done;
} Forgetter;

static bool is_of_gpu(const Tracer *tracer, Formula leaf) {
    return formula_has(&tracer->pool, leaf, HAS_GPU_INPUT);
}

// A flag is memory that outlives the call and that the file writes to, or what guards a static.
static bool is_flag(Tracer *tracer, Formula leaf) {
    const Term term = tracer_term(tracer, leaf);
    const Map *flags = &tracer->attributes->flags;
    const char *name = term.loss ? term.loss->detail : term.name;
    if (!name)
        return false;
    if (string_starts_with(name, "__cxa_guard_acquire") || string_starts_with(name, "__atomic_"))
        return true;
    for (const LocalName *local = value_names(tracer, leaf); local; local = local->earlier)
        if (map_get(flags, local->name))
            return true;
    return map_get(flags, name) ||
           (term.loss && map_get(flags, string_slice(tracer->arena, name, word_length(name))));
}

static bool has_query(const Tracer *tracer, Formula formula, NumberMap *seen) {
    const Term term = tracer_term(tracer, formula);
    if (!(term.traits & HAS_FACT) || (*number_map_slot(seen, formula, 0, 0))++)
        return false;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        if (has_query(tracer, term.operands[i], seen))
            return true;
    return term.op == OP_FACT && term.tag == FACT_KERNEL_DYNAMIC_SMEM;
}

static TestKind kind_of_test(Tracer *tracer, Arena *scratch, Formula test, Formula size) {
    const FormulaList leaves = formula_leaves(scratch, &tracer->pool.terms, test);
    const FormulaList own = formula_leaves(scratch, &tracer->pool.terms, size);
    NumberMap is_own = {.arena = scratch};
    // What a query answers differs from call to call, as the opt-in does.
    uint32_t kinds = has_query(tracer, test, &(NumberMap){.arena = scratch}) ? TEST_OTHER : 0;
    for (size_t i = 0; i < own.count; i++)
        *number_map_slot(&is_own, own.items[i], 0, 0) = true;
    bool asks_device = false;
    for (size_t i = 0; i < leaves.count; i++) {
        const Formula leaf = leaves.items[i];
        if (number_map_get(&tracer->attributes->devices, leaf, 0, 0) &&
            !number_map_get(&is_own, leaf, 0, 0)) {
            asks_device = true;
            continue;
        }
        kinds |= number_map_get(&is_own, leaf, 0, 0) && !is_of_gpu(tracer, leaf) ? TEST_OF_SIZE
                 : is_flag(tracer, leaf) && !number_map_get(&is_own, leaf, 0, 0) ? TEST_OF_FLAG
                 : is_of_gpu(tracer, leaf)                                       ? TEST_OF_GPU
                                                                                 : TEST_OTHER;
    }
    kinds |= asks_device && !(kinds & TEST_OF_FLAG) ? TEST_OTHER : 0;
    return kinds & TEST_OTHER     ? TEST_OTHER
           : kinds & TEST_OF_FLAG ? TEST_OF_FLAG
           : kinds & TEST_OF_SIZE ? TEST_OF_SIZE
                                  : TEST_OF_GPU;
}

static Condition forget_in(Forgetter *forgetter, Condition condition) {
    Conditions *all = &forgetter->tracer->conditions;
    if (condition <= ALWAYS || tracer_is_spent(forgetter->tracer))
        return condition;
    uint32_t *slot = number_map_slot(&forgetter->done, condition, 0, 0);
    if (!*slot) {
        const Decision own = all->decisions.items[condition];
        const Formula test = all->tests.items[own.test];
        uint32_t *kind = number_map_slot(&forgetter->done, test, 1, 0);
        *kind = *kind ? *kind : kind_of_test(forgetter->tracer, forgetter->done.arena, test, forgetter->size);
        Condition then = forget_in(forgetter, own.then);
        Condition otherwise = forget_in(forgetter, own.otherwise);
        if (!(*kind & forgetter->kinds)) {
            then = condition_and(all, condition_of(all, test), then);
            otherwise = condition_but_not(all, otherwise, condition_of(all, test));
        }
        *slot = condition_or(all, then, otherwise) + 1;
    }
    return *slot - 1;
}

Condition tests_forget(Tracer *tracer, Arena *scratch, Condition condition, Formula size, uint32_t kinds) {
    return forget_in(&(Forgetter){tracer, size, kinds, {.arena = scratch}}, condition);
}
