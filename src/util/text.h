// Strings: building, comparing, and making users' text safe to show.
#pragma once

#include <stdio.h>

#include "util/arena.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// A growing string. Start it as `Text text = {.arena = arena}`.
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
PRINTF_LIKE(2) void text_printf(Text *text, const char *format, ...);
// Adds an item to a list in prose, with the separator before all but the first.
void text_add_item(Text *text, const char *separator, const char *item);
void text_truncate(Text *text, size_t length);
// What has been built; "" if nothing has.
const char *text_string(const Text *text);
// A stream that adds to the text. Close it before reading that.
FILE *text_open_stream(Text *text);

char *string_copy(Arena *arena, const char *string);
char *string_slice(Arena *arena, const char *start, size_t length);
PRINTF_LIKE(2) char *string_printf(Arena *arena, const char *format, ...);
// The pieces between separators, trimmed of white space. Empty pieces are dropped.
Strings string_split(Arena *arena, const char *string, const char *separators);
const char *strings_join(Arena *arena, Strings strings, const char *separator);

// These two take NULL, which sorts first.
bool string_equals(const char *a, const char *b);
int string_compare(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
// Moves *cursor past the prefix, if it is there.
bool string_skip(const char **cursor, const char *prefix);
// Whether the word is in a list separated by spaces.
bool word_in(const char *word, const char *words);
bool strings_contain(const Strings *strings, const char *string);
void strings_sort(Strings strings);
uint64_t string_hash(const char *string);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_identifier_char(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// The length of the run of identifier characters that starts here.
static inline size_t word_length(const char *at) {
    size_t length = 0;
    while (is_identifier_char(at[length]))
        length++;
    return length;
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// The string as valid UTF-8, with each stray byte spelled \xNN.
const char *string_as_utf8(Arena *arena, const char *string);
// The same, and control characters too, so that it stays one inert line on a terminal.
const char *string_printable(Arena *arena, const char *string);
// For printable text that starts a line, where a CI runner would obey "::".
const char *string_line_start(Arena *arena, const char *string);
// Printable, and cut in the middle to at most `width` characters.
const char *string_shorten(Arena *arena, const char *string, size_t width);
enum { QUOTED_WIDTH = 200 };
// A name or a label as a message may hold it.
const char *string_quotable(Arena *arena, const char *string);
// The number of characters in UTF-8 text.
size_t string_width(const char *string);
// 65536 as "65,536".
const char *number_grouped(Arena *arena, int64_t number);
static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
