#include "nvcc/depfile.h"

#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

enum { MAX_DEPFILE_BYTES = 256 << 20 };

// Make and Ninja have no escape in common for these.
static bool can_spell(const char *path) {
    return !strpbrk(path, "\n\r\t;=|\\*?[%\"'`<>^&");
}

// NULL if there is no way to write it.
static const char *spell(Arena *arena, const char *path) {
    if (!can_spell(path))
        path = path_relative(arena, path_absolute(arena, "."), path);
    if (!can_spell(path))
        return NULL;
    Text text = {.arena = arena};
    for (; *path; path++) {
        if (strchr(" #:$", *path))
            text_add_char(&text, *path == '$' ? '$' : '\\');
        text_add_char(&text, *path);
    }
    return text_string(&text);
}

static size_t first_rule_length(const char *text) {
    size_t length = 0;
    while (text[length] && (text[length] != '\n' || (length && text[length - 1] == '\\')))
        length++;
    return length;
}

bool depfile_add(Arena *arena, const char *path, Strings files, Error *error) {
    Bytes old;
    if (!file_read(arena, path, MAX_DEPFILE_BYTES, &old, error))
        return false;
    // CMake reads only the first rule. The empty rules let a manifest be moved, as -MP does for headers.
    const char *rules = (const char *)old.data;
    const size_t first = first_rule_length(rules);
    Text text = {.arena = arena};
    Text empty_rules = {.arena = arena};
    text_add_bytes(&text, rules, first);
    for (size_t i = 0; i < files.count; i++) {
        const char *spelled = spell(arena, files.items[i]);
        if (!spelled)
            return FAIL_IN(error, path, "a depfile cannot hold the characters in '%s'", files.items[i]);
        text_printf(&text, " \\\n    %s", spelled);
        text_printf(&empty_rules, "\n%s:\n", spelled);
    }
    text_add(&text, rules[first] ? rules + first : "\n");
    text_add(&text, text_string(&empty_rules));
    // Replaced, not rewritten: ccache may have linked it to its own copy.
    const char *real = path_resolve(arena, path);
    return file_replace(arena, real ? real : path, bytes_of_string(text_string(&text)), error);
}
