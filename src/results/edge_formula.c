#include "results/edge_formula.h"

#include "formula/formula_text.h"
#include "util/text.h"

enum { FORMULA_WIDTH = 80 };

bool formula_text_mentions(const char *text, const char *name) {
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if ((at == text || !is_identifier_char(at[-1])) && !is_identifier_char(at[strlen(name)]))
            return true;
    return false;
}

// By term: whether the text mentions it, or something under it.
static const bool *find_mentioned(Arena *arena, const Formulas *formulas, const char *text) {
    const Terms *terms = &formulas->terms;
    bool *is_mentioned = NEW(arena, bool, terms->count);
    for (size_t i = 0; i < formulas->locals.count; i++)
        is_mentioned[formulas->locals.items[i].formula] |=
            formula_text_mentions(text, formulas->locals.items[i].name);
    for (size_t i = 0; i < terms->count; i++) {
        is_mentioned[i] |= terms->items[i].name && formula_text_mentions(text, terms->items[i].name);
        for (size_t j = 0; j < operation_arity(terms->items[i].op); j++)
            is_mentioned[i] |= is_mentioned[terms->items[i].operands[j]];
    }
    return is_mentioned;
}

bool launch_has_name_in(const Launch *launch, const char *text) {
    const Formulas *formulas = launch->formulas;
    for (size_t i = 0; formulas && i < formulas->terms.count; i++)
        if (formulas->terms.items[i].name && formula_text_mentions(text, formulas->terms.items[i].name))
            return true;
    for (size_t i = 0; formulas && i < formulas->locals.count; i++)
        if (formula_text_mentions(text, formulas->locals.items[i].name))
            return true;
    return false;
}

const char *figure_text(Arena *arena, const Formulas *formulas, Figure figure) {
    const char **names = (const char **)arena_alloc(arena, formulas->terms.count, sizeof(void *));
    for (size_t i = 0; i < formulas->locals.count; i++)
        if (operation_arity(formulas->terms.items[formulas->locals.items[i].formula].op))
            names[formulas->locals.items[i].formula] = formulas->locals.items[i].name;
    return formula_named_text(arena, &formulas->terms, formulas->figures[figure], FORMULA_WIDTH, names,
                              false);
}

const char *edge_formula(Arena *arena, const Launch *launch, const char *of, RuleId rule) {
    const Formulas *formulas = launch->formulas;
    if (!formulas)
        return NULL;
    Arena *scratch = arena_new();
    const bool *is_mentioned = find_mentioned(scratch, formulas, of);
    Text text = {.arena = arena};
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        const bool is_limited =
            figure_group_of(i) == figure_group_of_rule(rule) && is_mentioned[formulas->figures[i]];
        const char *own = is_limited ? figure_text(scratch, formulas, i) : NULL;
        if (own)
            text_add_item(&text, ", ", string_printf(scratch, "%s = %s", figure_names[i], own));
    }
    arena_free(scratch);
    return text.bytes;
}

// The name that it was first read under is a field's, an element's or a call's, and so is no plain word.
const char *edge_callers_names(Arena *arena, const Launch *launch, const char *of) {
    Text text = {.arena = arena};
    for (size_t i = 0; launch->formulas && i < launch->formulas->locals.count; i++) {
        const NamedTerm local = launch->formulas->locals.items[i];
        const char *input = launch->formulas->terms.items[local.formula].name;
        const char *item = input && local.name[word_length(local.name)] && formula_text_mentions(of, input)
                               ? string_printf(arena, "%s is %s", input, local.name)
                               : NULL;
        if (item && !strstr(text_string(&text), item))
            text_add_item(&text, ", ", item);
    }
    return text.bytes;
}
