#include "prove/source_names.h"

#include <string.h>

#include "formula/formula_text.h"
#include "util/text.h"

static const char *local_name(const Prover *prover, Formula formula) {
    const uint32_t position = number_map_get(&prover->local_of, formula, 0, 0);
    return position ? prover->locals.items[position - 1].name : NULL;
}

// A parameter that the function assigns to is a local too, but its name means the value that it came with.
static bool names_input(const Terms *terms, const char *name) {
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i].name && string_equals(terms->items[i].name, name))
            return true;
    return false;
}

const char *prover_text(Prover *prover, Formula formula, bool is_exact) {
    const char **names =
        (const char **)arena_alloc(prover->pool.arena, prover->pool.terms.count, sizeof(void *));
    for (size_t i = 0; i < prover->locals.count; i++)
        if (!names_input(&prover->pool.terms, prover->locals.items[i].name))
            names[prover->locals.items[i].formula] = prover->locals.items[i].name;
    const char *text =
        formula_named_text(prover->pool.arena, &prover->pool.terms, formula, SHORT_FORMULA, names, is_exact);
    return text ? string_copy(prover->arena, text) : NULL;
}

const char *prover_subject(Prover *prover, Formula term) {
    const char *text = prover_text(prover, term, true);
    size_t depth = 0;
    for (const char *at = text; at && *at; at++) {
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (!depth && at > text && at[-1] == ' ' && strchr("?&|^", *at))
            return string_printf(prover->arena, "(%s)", text);
    }
    return text;
}

// True if a lost value under it has no local that could be bound in its place.
static bool gather_unbound(Prover *prover, NumberMap *seen, Formula formula, uint32_t traits) {
    const Term term = *formula_term(&prover->pool, formula);
    Strings *unbound = &prover->proof->unbound;
    if (!(term.traits & traits) || (*number_map_slot(seen, formula, 0, 0))++)
        return false;
    bool is_lost = term.op == OP_LOST;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        is_lost |= gather_unbound(prover, seen, term.operands[i], traits);
    const char *name = is_lost ? local_name(prover, formula) : term.name;
    if (name && unbound->count < MAX_UNBOUND && !strings_contain(unbound, name))
        PUSH(prover->arena, unbound, name);
    return is_lost && !name;
}

void prover_note_unbound(Prover *prover, Formula formula, bool only_of_gpu) {
    gather_unbound(prover, &(NumberMap){.arena = prover->pool.arena}, formula,
                   only_of_gpu ? HAS_GPU_INPUT : HAS_INPUT | HAS_LOST);
}
