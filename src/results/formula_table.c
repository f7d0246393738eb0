#include "results/formula_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "formula/formula_text.h"
#include "results/json_formulas.h"
#include "util/text.h"

enum { TEXT_WIDTH = 120 };

static json_t *new_reference(FormulaTable *table, const Formulas *formulas) {
    Arena *scratch = arena_new();
    json_t *value = formulas_value(scratch, formulas);
    char *text = json_dumps(value, JSON_COMPACT | JSON_EMBED);
    const char *id = string_printf(table->arena, "%016" PRIx64, string_hash(text));
    if (map_add(&table->by_id, id))
        PUSH(table->arena, &table->lines, string_printf(table->arena, "{\"id\":\"%s\",%s}", id, text));
    free(text);
    json_decref(value);
    json_t *reference = json_pack("{ss}", "id", id);
    for (Figure i = 0; i < FIGURE_COUNT; i++) {
        if (formulas->terms.items[formulas->figures[i]].op == OP_NUMBER)
            continue;
        const char *words = formula_text(scratch, &formulas->terms, formulas->figures[i], TEXT_WIDTH);
        json_object_set_new(reference, figure_names[i],
                            words ? json_string(string_as_utf8(scratch, words)) : json_null());
    }
    arena_free(scratch);
    return reference;
}

json_t *formula_table_refer(FormulaTable *table, const Formulas *formulas) {
    table->by_id.arena = table->by_address.arena = table->arena;
    uint32_t *position = number_map_slot(&table->by_address, (uintptr_t)formulas, 0, 0);
    if (!*position || !table->references.items) {
        PUSH(table->arena, &table->references, new_reference(table, formulas));
        *position = (uint32_t)table->references.count;
    }
    return json_incref(table->references.items[*position - 1]);
}

void formula_table_write(FormulaTable *table, FILE *out) {
    for (size_t i = 0; i < table->lines.count; i++)
        fprintf(out, "%s\n  %s", i ? "," : ",\n \"formulas\": [", table->lines.items[i]);
    fputs(table->lines.count ? "\n ]" : "", out);
    for (size_t i = 0; i < table->references.count; i++)
        json_decref(table->references.items[i]);
}

bool formula_table_read(FormulaTable *table, Arena *arena, const json_t *array, Error *error) {
    table->by_id.arena = table->arena;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const char *id = json_string_value(json_object_get(item, "id"));
        if (json_array_size(json_object_get(item, "terms")) > MAX_FORMULA_TERMS)
            return FAIL(error, "a launch's formulas have more than the limit of %d terms", MAX_FORMULA_TERMS);
        const Formulas *formulas = id ? formulas_read(arena, item) : NULL;
        if (!formulas)
            return FAIL(error, "broken results: item %zu of 'formulas' is not valid", i + 1);
        *map_slot(&table->by_id, id) = (void *)formulas;
    }
    return true;
}

const Formulas *formula_table_find(const FormulaTable *table, const json_t *reference) {
    const char *id = json_string_value(json_object_get(reference, "id"));
    return id ? map_get(&table->by_id, id) : NULL;
}
