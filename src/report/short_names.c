#include "report/short_names.h"

#include "util/text.h"

#include <string.h>

// A name is cut into words, scopes and punctuation, each of which lies in one argument of a tree. Scopes go
// first, and then arguments, from the deepest and last. What lies on the way to a difference from another
// name stays.

#define ELLIPSIS "..."
#define UNNAMED_SCOPE "(anonymous namespace)"

// No person writes a longer word, or reads a longer name, so past these they are cut after all.
enum { WIDEST_WORD = 64, WIDEST_NAME = 400 };

typedef struct {
    size_t parent;
    size_t depth;
    size_t rank; // by depth, and then from the left; the whole name is 0
    bool is_telling;
} Argument;

typedef struct {
    const char *start;
    size_t length;
    size_t argument;
    bool is_scope;
    bool is_telling;
} Piece;

typedef struct {
    Arena *arena;
    LIST(Piece) pieces;
    LIST(Argument) arguments;
    size_t cut_word_width;
} NameTree;

static Piece piece_at(const char *at) {
    size_t length = string_starts_with(at, UNNAMED_SCOPE) ? strlen(UNNAMED_SCOPE) : 0;
    while (is_identifier_char(at[length]) || (uint8_t)at[length] >= 0x80)
        length++;
    if (!length)
        return (Piece){at, .length = string_starts_with(at, ", ") ? 2 : 1};
    const bool is_scope = string_starts_with(at + length, "::");
    return (Piece){at, length + (is_scope ? 2 : 0), .is_scope = is_scope};
}

static size_t length_of_scopes(const char *name) {
    size_t length = 0;
    while (name[length] && piece_at(name + length).is_scope)
        length += piece_at(name + length).length;
    return length;
}

// Names are compared with their own scopes last, so that those count only where all else is equal.
static const char *key_of(Arena *arena, const char *name) {
    const size_t scopes = length_of_scopes(name);
    return string_printf(arena, "%s\n%.*s", name + scopes, (int)scopes, name);
}

static Strings sorted_names(ShortNames *names) {
    const Results *results = names->results;
    if (names->sorted.count || !results)
        return names->sorted;
    for (size_t i = 0; i < results->kernels.count; i++)
        if (!i || !string_equals(results->kernels.items[i].name, results->kernels.items[i - 1].name))
            PUSH(names->arena, &names->sorted,
                 key_of(names->arena, string_printable(names->arena, results->kernels.items[i].name)));
    strings_sort(names->sorted);
    return names->sorted;
}

// The names agree before the offset. This is the first whose byte there is at least the given one.
static size_t first_from(Strings sorted, size_t low, size_t high, size_t offset, uint32_t byte) {
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((uint8_t)sorted.items[middle][offset] < byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// By offset in the name: whether some other key agrees with its own up to there, and then differs.
static const bool *find_differences(Arena *arena, Strings sorted, const char *name) {
    const char *key = key_of(arena, name);
    const size_t length = strlen(key);
    const size_t scopes = length_of_scopes(name);
    bool *differs = NEW(arena, bool, length);
    for (size_t at = 0, low = 0, high = sorted.count; at < length && high - low > 1; at++) {
        if (sorted.items[low][at] == key[at] && sorted.items[high - 1][at] == key[at])
            continue;
        differs[(at + scopes) % length] = true;
        high = first_from(sorted, low, high, at, (uint8_t)key[at] + 1U);
        low = first_from(sorted, low, high, at, (uint8_t)key[at]);
    }
    return differs;
}

static void rank_arguments(NameTree *tree) {
    size_t *next = NEW(tree->arena, size_t, tree->arguments.count + 1); // by depth
    for (size_t i = 0; i < tree->arguments.count; i++)
        next[tree->arguments.items[i].depth + 1]++;
    for (size_t depth = 1; depth < tree->arguments.count; depth++)
        next[depth] += next[depth - 1];
    for (size_t i = 0; i < tree->arguments.count; i++)
        tree->arguments.items[i].rank = next[tree->arguments.items[i].depth]++;
}

static NameTree tree_of(Arena *arena, const char *name, const bool *differs) {
    NameTree tree = {.arena = arena};
    size_t open = 0;
    PUSH(arena, &tree.arguments, (Argument){0});
    for (const char *at = name; *at; at += LAST(&tree.pieces)->length) {
        Piece piece = piece_at(at);
        const bool opens = piece.length == 1 && strchr("<(", *at);
        const bool separates = *at == ',' && open;
        open = separates || strchr(">)", *at) ? tree.arguments.items[open].parent : open;
        piece.argument = open;
        // A word that another name carries on, as 64 is by 640, differs only after its end.
        piece.is_telling = memchr(differs + (at - name), true, piece.length + !piece.is_scope) != NULL;
        for (size_t i = open; piece.is_telling && !tree.arguments.items[i].is_telling;
             i = tree.arguments.items[i].parent)
            tree.arguments.items[i].is_telling = true;
        PUSH(arena, &tree.pieces, piece);
        if (opens || separates) {
            const Argument added = {open, .depth = tree.arguments.items[open].depth + 1};
            open = tree.arguments.count;
            PUSH(arena, &tree.arguments, added);
        }
    }
    rank_arguments(&tree);
    return tree;
}

static void add_piece(const NameTree *tree, Text *text, const Piece *piece) {
    if (piece->length > WIDEST_WORD)
        text_add(text, string_shorten(text->arena, string_slice(text->arena, piece->start, piece->length),
                                      tree->cut_word_width));
    else
        text_add_bytes(text, piece->start, piece->length);
}

// With the arguments up to this rank, and the scopes of those that are less deep than `scoped_depth`.
static const char *spell(const NameTree *tree, size_t last_rank, size_t scoped_depth) {
    Text text = {.arena = tree->arena};
    size_t ellipsis_end = 0;
    for (const Piece *piece = tree->pieces.items; piece < tree->pieces.items + tree->pieces.count; piece++) {
        const Argument *argument = &tree->arguments.items[piece->argument];
        const bool is_spare_scope = piece->is_scope && !piece->is_telling && argument->depth >= scoped_depth;
        if (argument->rank <= last_rank || argument->is_telling) {
            // The demangler puts a space between two closing brackets.
            if (!is_spare_scope && !string_starts_with(piece->start, " >"))
                add_piece(tree, &text, piece);
        } else if (ellipsis_end &&
                   (text.length == ellipsis_end || string_equals(text.bytes + ellipsis_end, ", "))) {
            text_truncate(&text, ellipsis_end);
        } else {
            text_add(&text, ELLIPSIS);
            ellipsis_end = text.length;
        }
    }
    return text_string(&text);
}

static const char *fullest_within(const NameTree *tree, size_t width) {
    const char *scoped = spell(tree, SIZE_MAX, 1);
    if (string_width(scoped) <= width)
        return scoped;
    size_t fits = 0;
    for (size_t too_many = tree->arguments.count; too_many - fits > 1;) {
        const size_t middle = fits + (too_many - fits) / 2;
        *(string_width(spell(tree, middle, 0)) <= width ? &fits : &too_many) = middle;
    }
    return spell(tree, fits, 0);
}

const char *short_name(ShortNames *names, const char *name, size_t width) {
    name = string_printable(names->arena, name);
    if (strlen(name) <= width || string_width(name) <= width)
        return name;
    Arena *scratch = arena_new();
    NameTree tree = tree_of(scratch, name, find_differences(scratch, sorted_names(names), name));
    tree.cut_word_width = width < WIDEST_WORD ? width : WIDEST_WORD;
    const char *shortened =
        string_copy(names->arena, string_shorten(scratch, fullest_within(&tree, width), WIDEST_NAME));
    arena_free(scratch);
    return shortened;
}
