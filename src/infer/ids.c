#include "infer/ids.h"

#include "infer/limits.h"
#include "kernel/name.h"
#include "nvcc/outputs.h"
#include "util/file.h"

static const char static_prefix[] = "__nv_static_";

typedef struct {
    const char *symbol;
    bool is_ambiguous;
} Spelling;

static bool has_id(const char *symbol) {
    return symbol && (string_starts_with(symbol, static_prefix) || strstr(symbol, "_GLOBAL__N_") ||
                      strstr(symbol, "_INTERNAL_"));
}

// The prefix tells a relocatable kernel from its stub on the host.
static const char *key_of(Arena *arena, const char *symbol) {
    return string_printf(arena, "%d%s", string_starts_with(symbol, static_prefix),
                         name_identity(arena, symbol));
}

// The names by which the host registers kernels are never compressed, so no format needs to be understood.
static void collect_spellings(Arena *arena, Bytes output, Map *spellings) {
    Text word = {.arena = arena};
    for (Cursor cursor = {.rest = output}; !cursor.overrun;) {
        const char next = (char)cursor_number(&cursor, 1);
        if (is_identifier_char(next)) {
            text_add_char(&word, next);
            continue;
        }
        if (*text_string(&word) == '_' && has_id(text_string(&word))) {
            const char *symbol = string_copy(arena, text_string(&word));
            Spelling *spelling = MAP_OBTAIN(spellings, key_of(arena, symbol), Spelling);
            spelling->is_ambiguous |= spelling->symbol && !string_equals(spelling->symbol, symbol);
            spelling->symbol = symbol;
        }
        text_truncate(&word, 0);
    }
}

void inference_adopt_ids(Arena *arena, const Invocation *invocation, const char *source, Launches *launches) {
    bool any_has_id = false;
    for (size_t i = 0; i < launches->count; i++)
        any_has_id |= has_id(launches->items[i].symbol);
    if (!any_has_id)
        return;

    Arena *scratch = arena_new();
    Map spellings = {.arena = scratch};
    const Outputs outputs = outputs_predict(scratch, invocation);
    for (size_t i = 0; i < outputs.count; i++) {
        const char *path = outputs.items[i].file.path;
        Bytes output;
        Error ignored;
        if (strings_contain(&outputs.items[i].sources, source) && file_is_regular(path) &&
            file_read(scratch, path, MAX_OUTPUT_BYTES, &output, &ignored))
            collect_spellings(scratch, output, &spellings);
    }
    for (size_t i = 0; i < launches->count; i++) {
        Launch *launch = &launches->items[i];
        const Spelling *spelling =
            has_id(launch->symbol) ? map_get(&spellings, key_of(scratch, launch->symbol)) : NULL;
        if (spelling && !spelling->is_ambiguous)
            launch->symbol = string_copy(arena, spelling->symbol);
    }
    arena_free(scratch);
}
