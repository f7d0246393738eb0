#include "manifest/name_parts.h"

#include <string.h>

#include "util/text.h"

// The demangler writes an enumerator or a small integer as (Type)3.
static const char *after_cast(const char *at) {
    const char *close = at + 1 + strcspn(at + 1, "()");
    if (*close == '(' && string_starts_with(close, "(anonymous namespace)"))
        close += strlen("(anonymous namespace)") + strcspn(close + strlen("(anonymous namespace)"), "()");
    return *close == ')' && (is_digit(close[1]) || close[1] == '-') ? close + 1 : at;
}

// Gives the length of what it wrote, which is never more than the word.
static size_t write_word(char *out, const char *word, size_t length, const char *start) {
    const char *before = out > start && out[-1] == ' ' ? out - 1 : out;
    const bool is_argument = before > start && (before[-1] == '<' || before[-1] == ',');
    while (is_digit(*word) && strchr("uUlL", word[length - 1]))
        length--;
    if (is_argument &&
        ((length == 4 && !memcmp(word, "true", 4)) || (length == 5 && !memcmp(word, "false", 5)))) {
        *out = length == 4 ? '1' : '0';
        return 1;
    }
    memcpy(out, word, length);
    return length;
}

const char *name_normalise(Arena *arena, const char *name) {
    char *start = NEW(arena, char, strlen(name) + 1);
    for (char *out = start; *name;) {
        const size_t length = word_length(name);
        if (*name == '(' && (string_skip(&name, "(anonymous namespace)::") || name != after_cast(name))) {
            name = *name == '(' ? after_cast(name) : name;
        } else if (length) {
            const bool follows_word = out > start && is_identifier_char(out[-1]) && is_space(name[-1]);
            // "unsigned" and "unsigned int" are one type.
            const bool is_redundant = follows_word && length == 3 && !memcmp(name, "int", 3);
            if (follows_word && !is_redundant)
                *out++ = ' ';
            out += is_redundant ? 0 : write_word(out, name, length, start);
            name += length;
        } else if (is_space(*name)) {
            name++;
        } else {
            *out++ = *name++;
        }
    }
    return start;
}

const char *name_argument_end(const char *at) {
    for (size_t depth = 0; *(at += strcspn(at, "<>()[]{},")); at++) {
        if (depth == 0 && (*at == ',' || *at == '>'))
            break;
        if (strchr("<([{", *at))
            depth++;
        else if (*at != ',' && depth)
            depth--;
    }
    return at;
}

const char *name_skip_arguments(const char *at) {
    do
        at = name_argument_end(at + 1);
    while (*at == ',');
    return *at ? at + 1 : at;
}

NameParts name_parts_of(Arena *arena, const char *name, const char *symbol) {
    const char *full = name_normalise(arena, name);
    char *bare = NEW(arena, char, strlen(full) + 1);
    NameParts parts = {symbol, full, full, bare, bare};
    for (const char *at = full; *at;) {
        if (*at == '<') {
            at = name_skip_arguments(at);
            continue;
        }
        *bare++ = *at++;
        if (at - full >= 2 && at[-1] == ':' && at[-2] == ':') {
            parts.last = at;
            parts.base = bare;
        }
    }
    return parts;
}

uint64_t name_signature(const char *name) {
    uint64_t signature = 0;
    for (; name[0] && name[1]; name++)
        if (is_identifier_char(name[0]) && is_identifier_char(name[1]))
            signature |= (uint64_t)1 << (((uint8_t)name[0] * 11U + (uint8_t)name[1]) & 63);
    return signature;
}
