#include "prove/bindings.h"

#include "util/text.h"

static const char *last_field(const char *name) {
    const char *field = name;
    for (const char *at = name; *at; at++)
        if (*at == '.' || (*at == '>' && at > name && at[-1] == '-'))
            field = at + 1;
    return field;
}

const Domain *bindings_find(const Bindings *bindings, const char *name) {
    const Domain *found = NULL;
    // The closest statement comes last. One that it hides is no mistake, so that counts as used too.
    for (size_t i = 0; bindings && i < 4; i++) {
        const Domain *domain =
            map_get(i < 2 ? bindings->shared : &bindings->own, i % 2 ? name : last_field(name));
        if (domain) {
            bindings->used[domain->number] = true;
            found = domain;
        }
    }
    return found;
}

// A parameter that the function assigns to is a local too, and what is stated is the value that it came with.
const Domain *bindings_find_for_local(Arena *scratch, const Bindings *bindings, const Terms *terms,
                                      NamedTerm local) {
    const Domain *stated = bindings_find(bindings, local.name);
    const FormulaList leaves = stated ? formula_leaves(scratch, terms, local.formula) : (FormulaList){0};
    for (size_t i = 0; i < leaves.count; i++)
        if (string_equals(terms->items[leaves.items[i]].name, local.name))
            return NULL;
    return stated;
}
