#include "manifest/pattern_index.h"

#include <string.h>

#include "util/text.h"

enum { FRAGMENT_LENGTH = 6 };

// The last run of letters that is long enough, since names differ most at their end. NULL if there is none.
static const char *fragment_of(Arena *arena, const char *pattern) {
    const char *found = NULL;
    for (size_t run = 0; *pattern; pattern++) {
        run = is_identifier_char(*pattern) ? run + 1 : 0;
        found = run >= FRAGMENT_LENGTH ? pattern + 1 - FRAGMENT_LENGTH : found;
    }
    return found ? string_slice(arena, found, FRAGMENT_LENGTH) : NULL;
}

static TokenNode *child_for(Arena *arena, TokenNode *node, char token) {
    TokenNode **link = &node->first_child;
    while (*link && (*link)->token != token)
        link = &(*link)->next_sibling;
    if (!*link)
        *link = COPY(arena, &(TokenNode){.token = token});
    return *link;
}

// A capture and a skip take the same text, and the NUL is a token too.
static Positions *node_for(PatternIndex *index, const Pattern *pattern) {
    TokenNode *node = &index->roots[pattern->has_scope][pattern->has_arguments];
    for (const char *at = pattern->tokens; *at != TOKEN_STAR; at++) {
        node = child_for(index->by_word.arena, node, (char)(*at == TOKEN_CAPTURE ? TOKEN_SKIP : *at));
        if (!*at)
            break;
    }
    return &node->patterns;
}

void pattern_index_add(PatternIndex *index, const Pattern *pattern) {
    Arena *arena = index->by_word.arena;
    const char *base = pattern->parts.base;
    const size_t position = index->count++;
    if (strchr(base, '*')) {
        const uint64_t signature = pattern->is_symbol ? 0 : name_signature(pattern->parts.bare);
        const char *fragment = pattern->is_symbol ? NULL : fragment_of(arena, pattern->parts.bare);
        index->by_fragment.arena = arena;
        WildPatterns *patterns =
            fragment ? MAP_OBTAIN(&index->by_fragment, fragment, WildPatterns) : &index->wild;
        PUSH(arena, patterns, (WildPattern){position, signature});
        return;
    }
    const bool is_plain = !pattern->has_scope && !pattern->has_arguments;
    Positions *positions = is_plain || pattern->is_symbol || strchr(pattern->parts.bare, '*')
                               ? MAP_OBTAIN(&index->by_word, base, Positions)
                               : node_for(index, pattern);
    PUSH(arena, positions, position);
}

static void add_all(Arena *arena, const Positions *source, Positions *found) {
    for (size_t i = 0; source && i < source->count; i++)
        PUSH(arena, found, source->items[i]);
}

static void add_below(Arena *arena, const TokenNode *node, const char *name, Positions *found) {
    add_all(arena, &node->patterns, found);
    for (const TokenNode *child = node->first_child; child; child = child->next_sibling) {
        const char *rest = pattern_step(child->token, name);
        if (rest)
            add_below(arena, child, rest, found);
    }
}

static void add_wild(Arena *arena, const WildPatterns *patterns, uint64_t absent, Positions *found) {
    for (size_t i = 0; patterns && i < patterns->count; i++)
        if (!(patterns->items[i].signature & absent))
            PUSH(arena, found, patterns->items[i].position);
}

static int compare_positions(const void *left, const void *right) {
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

Positions pattern_index_find(Arena *arena, const PatternIndex *index, const NameParts *parts) {
    Positions found = {0};
    add_all(arena, map_get(&index->by_word, parts->base), &found);
    if (!string_equals(parts->symbol, parts->base))
        add_all(arena, map_get(&index->by_word, parts->symbol), &found);
    add_below(arena, &index->roots[false][true], parts->last, &found);
    add_below(arena, &index->roots[true][false], parts->bare, &found);
    add_below(arena, &index->roots[true][true], parts->full, &found);
    const uint64_t absent = index->wild.count || index->by_fragment.table ? ~name_signature(parts->bare) : 0;
    add_wild(arena, &index->wild, absent, &found);
    const size_t length = index->by_fragment.table ? strlen(parts->bare) : 0;
    for (size_t i = 0; i + FRAGMENT_LENGTH <= length; i++) {
        char fragment[FRAGMENT_LENGTH + 1] = "";
        memcpy(fragment, parts->bare + i, FRAGMENT_LENGTH);
        add_wild(arena, map_get(&index->by_fragment, fragment), absent, &found);
    }
    SORT(&found, compare_positions);
    // A name can hold a fragment twice.
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++)
        if (!kept || found.items[kept - 1] != found.items[i])
            found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}
