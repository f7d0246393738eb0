#include "util/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

static void reserve(Text *text, size_t extra) {
    const size_t needed = text->length + extra + 1;
    if (text->bytes && needed <= text->capacity)
        return;
    text->capacity = needed > text->capacity * 2 ? needed + 32 : text->capacity * 2;
    char *grown = NEW(text->arena, char, text->capacity);
    if (text->bytes)
        memcpy(grown, text->bytes, text->length);
    text->bytes = grown;
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    if (!text->bytes || text->length + length >= text->capacity)
        reserve(text, length);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text_truncate(text, text->length + length);
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

__attribute__((format(printf, 2, 0))) static void text_vprintf(Text *text, const char *format,
                                                               va_list arguments) {
    char small[512];
    va_list again;
    va_copy(again, arguments);
    const int needed = vsnprintf(small, sizeof small, format, arguments);
    const size_t length = needed > 0 ? (size_t)needed : 0;
    if (length < sizeof small) {
        text_add_bytes(text, small, length);
    } else {
        reserve(text, length);
        vsnprintf(text->bytes + text->length, length + 1, format, again);
        text->length += length;
    }
    va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_add_item(Text *text, const char *separator, const char *item) {
    if (text->length)
        text_add(text, separator);
    text_add(text, item);
}

void text_truncate(Text *text, size_t length) {
    text->length = length;
    if (text->bytes)
        text->bytes[length] = '\0';
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

static ssize_t add_to_text(void *text, const char *bytes, size_t length) {
    text_add_bytes(text, bytes, length);
    return (ssize_t)length;
}

FILE *text_open_stream(Text *text) {
    FILE *stream = fopencookie(text, "w", (cookie_io_functions_t){.write = add_to_text});
    if (!stream)
        abort();
    return stream;
}

char *string_slice(Arena *arena, const char *start, size_t length) {
    char *copy = NEW(arena, char, length + 1);
    if (length)
        memcpy(copy, start, length);
    return copy;
}

char *string_copy(Arena *arena, const char *string) {
    return string_slice(arena, string, strlen(string));
}

char *string_printf(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

Strings string_split(Arena *arena, const char *string, const char *separators) {
    Strings pieces = {0};
    while (*string) {
        const char *start = string;
        const char *end = string + strcspn(string, separators);
        string = *end ? end + 1 : end;
        while (start < end && is_space(*start))
            start++;
        while (start < end && is_space(end[-1]))
            end--;
        if (start < end)
            PUSH(arena, &pieces, string_slice(arena, start, (size_t)(end - start)));
    }
    return pieces;
}

const char *strings_join(Arena *arena, Strings strings, const char *separator) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++)
        text_add_item(&text, separator, strings.items[i]);
    return text_string(&text);
}

int string_compare(const char *a, const char *b) {
    if (a == b)
        return 0;
    return a && b ? strcmp(a, b) : a ? 1 : -1;
}

bool string_equals(const char *a, const char *b) {
    return string_compare(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool string_skip(const char **cursor, const char *prefix) {
    if (!string_starts_with(*cursor, prefix))
        return false;
    *cursor += strlen(prefix);
    return true;
}

bool word_in(const char *word, const char *words) {
    const size_t length = strlen(word);
    while (*words) {
        const size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, length) == 0)
            return true;
        words += span + (words[span] == ' ');
    }
    return false;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort(Strings strings) {
    SORT(&strings, compare_strings);
}

bool strings_contain(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (string_equals(strings->items[i], string))
            return true;
    return false;
}

// FNV-1a. Fingerprints in reports depend on it, so it must never change.
uint64_t string_hash(const char *string) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *string; string++)
        hash = (hash ^ (uint8_t)*string) * 0x100000001b3U;
    return hash;
}

// A CI runner obeys this anywhere in a line of its log.
#define LOG_COMMAND "##["

static bool is_control(ucs4_t c) {
    const bool reorders_or_breaks_lines = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || reorders_or_breaks_lines || c == 0xfffe || c == 0xffff;
}

static const char *escape(Arena *arena, const char *string, bool controls_too) {
    const uint8_t *at = (const uint8_t *)string;
    while (*at >= 0x20 && *at < 0x7f)
        at++;
    if (!*at && !(controls_too && strstr(string, LOG_COMMAND)))
        return string;
    Text text = {.arena = arena};
    for (at = (const uint8_t *)string; *at;) {
        ucs4_t character;
        const int length = u8_strmbtouc(&character, at);
        if (length < 0 ||
            (controls_too && (is_control(character) || string_starts_with((const char *)at, LOG_COMMAND)))) {
            text_printf(&text, "\\x%02x", *at++);
        } else {
            text_add_bytes(&text, (const char *)at, (size_t)length);
            at += length;
        }
    }
    return text_string(&text);
}

const char *string_as_utf8(Arena *arena, const char *string) {
    return escape(arena, string, false);
}

const char *string_printable(Arena *arena, const char *string) {
    return escape(arena, string, true);
}

const char *string_line_start(Arena *arena, const char *string) {
    const size_t indent = strspn(string, " ");
    return string_starts_with(string + indent, "::")
               ? string_printf(arena, "%.*s\\x3a%s", (int)indent, string, string + indent + 1)
               : string;
}

size_t string_width(const char *string) {
    return u8_mbsnlen((const uint8_t *)string, strlen(string));
}

static const char *skip_characters(const char *string, size_t count) {
    for (; count; count--)
        string += u8_strmblen((const uint8_t *)string);
    return string;
}

const char *string_shorten(Arena *arena, const char *string, size_t width) {
    string = string_printable(arena, string);
    const size_t full = strlen(string) <= width ? 0 : string_width(string);
    if (full <= width || width < 8)
        return string;
    // Paths differ at their end, so some of it is kept.
    const size_t tail = (width - 3) / 3;
    const char *head_end = skip_characters(string, width - 3 - tail);
    return string_printf(arena, "%.*s...%s", (int)(head_end - string), string,
                         skip_characters(string, full - tail));
}

const char *string_quotable(Arena *arena, const char *string) {
    return string_shorten(arena, string, QUOTED_WIDTH);
}

const char *number_grouped(Arena *arena, int64_t number) {
    if (number > -1000 && number < 1000)
        return string_printf(arena, "%" PRId64, number);
    const int64_t last_group = number % 1000;
    return string_printf(arena, "%s,%03" PRId64, number_grouped(arena, number / 1000),
                         last_group < 0 ? -last_group : last_group);
}
