// Line markers would do the same job, but the compilers repeat a marker's path in each statement of their
// output.
#include "infer/listing.h"

typedef struct {
    Text code;
    SourceLines *lines; // the last is the one that is being written
} Listing;

static void add(Listing *listing, const char *text, SourceLine line) {
    text_add(&listing->code, text);
    for (; (text = strchr(text, '\n')); text++)
        PUSH(listing->code.arena, listing->lines, line);
}

static void add_token(Listing *listing, const Token *token, bool is_nvidias) {
    const SourceLine line = {{is_nvidias ? NULL : token->file->path, is_nvidias ? 0 : token->line, 0},
                             token->file->is_system,
                             .is_standard = token->file->owner == OWNER_STANDARD};
    const Place current = LAST(listing->lines)->place;
    const bool is_directive = *token->text == '#';
    // Tokens with no gap between them may be one operator.
    if (is_directive || token->gap == GAP_LINE ||
        ((token->gap || token->word->is_name) &&
         (current.file != line.place.file || current.line != line.place.line)))
        add(listing, "\n", line);
    else if (token->gap)
        text_add_char(&listing->code, ' ');
    add(listing, token->text, line);
    if (is_directive)
        add(listing, "\n", line);
}

const char *listing_write(const Tokens *tokens, const Outline *outline, size_t position, const char *probe,
                          SourceMap *map) {
    Listing listing = {{.arena = tokens->arena}, &map->lines};
    map->variables.arena = tokens->arena;
    // All of it is a system header, since part of it compiles only as one.
    text_printf(&listing.code, "# %d \"host code\" 3", FIRST_PROBE_LINE);
    add(&listing, "\n", (SourceLine){0});

    for (size_t own = 0, next = 0; own < tokens->surviving.count; own++) {
        const size_t i = tokens->surviving.items[own];
        while (next < outline->count && outline->items[next].span.first <= i)
            next++;
        const Declaration *latest = next ? &outline->items[next - 1] : NULL;
        const bool is_nvidias = !latest || latest->owner == OWNER_TOOLKIT ||
                                latest->owner == OWNER_CUB_OR_THRUST || word_names_stub(latest->name);
        if (i >= position && (!own || tokens->surviving.items[own - 1] < position)) {
            add(&listing, "\n", (SourceLine){0});
            add(&listing, probe, (SourceLine){0});
        }
        const Token *token = &tokens->list.items[i];
        add_token(&listing, token, is_nvidias);
        if (!is_nvidias && token->word->is_name && token_in(tokens, i + 1, "[ = {") &&
            !map_get(&map->variables, token->word->text))
            *MAP_OBTAIN(&map->variables, token->word->text, uint32_t) =
                FIRST_PROBE_LINE + (uint32_t)map->lines.count - 1;
    }
    text_add_char(&listing.code, '\n');
    return text_string(&listing.code);
}
