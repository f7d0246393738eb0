// A pattern on the first line, and a kernel's symbol or name on the second.
#include "fuzz.h"
#include "kernel/name.h"
#include "manifest/pattern_index.h"

static void match(Arena *arena, const Pattern *pattern, const char *symbol) {
    const NameParts parts = name_parts_of(arena, name_demangle(arena, symbol), symbol);
    PatternIndex index = {.by_word.arena = arena};
    Captures captures = {0};
    pattern_index_add(&index, pattern);
    pattern_index_find(arena, &index, &parts);
    const bool matches = pattern_match(arena, pattern, &parts, &captures);
    assert(captures.count == (matches ? pattern->captures.count : 0));
    for (size_t i = 0; i < captures.count; i++)
        assert(*captures.items[i].text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const Strings lines = string_split(arena, string_slice(arena, (const char *)data, size), "\n");
    Pattern pattern;
    Error error;
    if (lines.count && pattern_parse(arena, lines.items[0], (Place){0}, &pattern, &error))
        match(arena, &pattern, *LAST(&lines));
    arena_free(arena);
    return 0;
}
