#include "results/json_doubts.h"

#include "results/json_loss.h"

static const char *const kind_names[DOUBTED_KIND_COUNT] = {"value", "call", "gpu-call"};

// Early releases made no difference between a guess and a query, so it is the guesses that are listed.
void doubts_add(json_t *object, const Formulas *formulas) {
    json_t *guessed = json_array();
    json_t *doubts = json_array();
    for (size_t i = 0; i < formulas->terms.count; i++) {
        const Term *term = &formulas->terms.items[i];
        if (!operation_arity(term->op) && (term->traits & (HAS_GPU_INPUT | HAS_QUERY)) == HAS_GPU_INPUT)
            json_array_append_new(guessed, json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < formulas->doubts.count; i++) {
        const Doubt *doubt = &formulas->doubts.items[i];
        json_array_append_new(doubts, json_pack("{sssosisi}", "kind", kind_names[doubt->kind], "figures",
                                                groups_value(doubt->groups), "where", doubt->where, "why",
                                                doubt->why));
    }
    if (json_array_size(guessed))
        json_object_set(object, "guessed_gpu", guessed);
    if (json_array_size(doubts))
        json_object_set(object, "doubts", doubts);
    json_decref(guessed);
    json_decref(doubts);
}

static bool read_term_at(const json_t *value, const FormulaList *terms, Formula *formula) {
    const json_int_t position = json_is_integer(value) ? json_integer_value(value) : -1;
    const bool exists = position >= 0 && (size_t)position < terms->count;
    *formula = exists ? terms->items[position] : FORMULA_ZERO;
    return exists;
}

bool doubts_read(Arena *arena, const json_t *object, const FormulaList *terms, Formulas *formulas) {
    const json_t *doubts = json_object_get(object, "doubts");
    for (size_t i = 0; i < json_array_size(doubts); i++) {
        const json_t *item = json_array_get(doubts, i);
        Doubt doubt = {
            .kind = (DoubtKind)name_position(json_object_get(item, "kind"), kind_names, DOUBTED_KIND_COUNT)};
        if (doubt.kind == DOUBTED_KIND_COUNT ||
            !groups_read(json_object_get(item, "figures"), &doubt.groups) ||
            !read_term_at(json_object_get(item, "where"), terms, &doubt.where) ||
            !read_term_at(json_object_get(item, "why"), terms, &doubt.why))
            return false;
        PUSH(arena, &formulas->doubts, doubt);
    }
    return (!doubts || json_is_array(doubts)) && json_array_size(doubts) <= MAX_DOUBTS &&
           json_array_size(json_object_get(object, "guessed_gpu")) <= MAX_FORMULA_TERMS;
}

bool doubts_term_is_guessed(const json_t *object, size_t position) {
    const json_t *guessed = json_object_get(object, "guessed_gpu");
    for (size_t i = 0; i < json_array_size(guessed) && i < MAX_FORMULA_TERMS; i++)
        if ((size_t)json_integer_value(json_array_get(guessed, i)) == position)
            return true;
    return false;
}
