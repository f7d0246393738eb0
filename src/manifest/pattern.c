#include "manifest/pattern.h"

#include <string.h>

#include "util/text.h"

enum { MAX_PATTERN_BYTES = 16 * 1024, MAX_CAPTURES = 64 };

typedef struct {
    const char *start;
    const char *end;
} Span;

// In k<float*> the star is a pointer's.
static bool follows_type(Arena *arena, const Text *tokens) {
    const char *end = text_string(tokens) + tokens->length;
    const char *word = end;
    while (word > text_string(tokens) && is_identifier_char(word[-1]))
        word--;
    return (word == end && tokens->length && end[-1] == '*') ||
           word_in(string_slice(arena, word, (size_t)(end - word)),
                   "void bool char short int long unsigned float double __half __nv_bfloat16 const");
}

static const char *add_capture(Arena *arena, Pattern *pattern, const char *name, size_t length) {
    const Capture capture = {.name = string_slice(arena, name, length)};
    if (word_length(name) < length || is_digit(name[0]))
        return "a capture is $ and a name, and stands for a whole template argument";
    for (size_t i = 0; i < pattern->captures.count; i++)
        if (string_equals(pattern->captures.items[i].name, capture.name))
            return "two captures have the same name";
    PUSH(arena, &pattern->captures, capture);
    return !length                                  ? "a capture needs a name after the $"
           : pattern->captures.count > MAX_CAPTURES ? "it has more than the limit of 64 captures"
                                                    : NULL;
}

// Gives what is wrong with the pattern, or NULL.
static const char *tokenise(Arena *arena, Pattern *pattern) {
    Text tokens = {.arena = arena};
    int64_t depth = 0;
    const char *start = pattern->parts.full;
    for (const char *at = start; *at && depth >= 0;) {
        const bool starts_argument = depth && (at[-1] == '<' || at[-1] == ',');
        const size_t length = starts_argument ? strcspn(at, "<>,") : 0;
        const char *problem = length && *at == '$' ? add_capture(arena, pattern, at + 1, length - 1) : NULL;
        if (problem)
            return problem;
        if (length && (*at == '$' || (*at == '_' && length == 1))) {
            text_add_char(&tokens, *at == '$' ? TOKEN_CAPTURE : TOKEN_SKIP);
            at += length;
        } else if (length == 3 && string_skip(&at, "...")) {
            if (*at != '>')
                return "... takes the rest of the arguments, so it comes last";
            // It may take none, so its comma goes with it.
            text_truncate(&tokens, tokens.length - (at[-4] == ','));
            text_add_char(&tokens, TOKEN_REST);
        } else if (string_skip(&at, "\\*")) {
            text_add_char(&tokens, '*');
        } else {
            depth += (*at == '<') - (*at == '>');
            text_add_char(&tokens,
                          (char)(*at == '*' && !(depth && follows_type(arena, &tokens)) ? TOKEN_STAR : *at));
            at++;
        }
    }
    pattern->tokens = text_string(&tokens);
    return depth ? "its < and > do not pair up; within {} or [], quote a name that holds a comma" : NULL;
}

// People paste a declaration: void k<int>(float *).
static const char *without_signature(Arena *arena, const char *text) {
    while (string_skip(&text, "__global__ ") || string_skip(&text, "void ")) {
    }
    const char *name = name_normalise(arena, text);
    for (const char *at = name; *at; at = *at == '<' ? name_skip_arguments(at) : at + 1)
        if (*at == '(' && string_ends_with(at, ")"))
            return string_slice(arena, name, (size_t)(at - name));
    return name;
}

static const char *problem_with(const char *text) {
    if (strlen(text) > MAX_PATTERN_BYTES)
        return "it is longer than the limit of 16 KiB";
    for (; *text; text++)
        if ((uint8_t)*text >= 0x7f || (*text < ' ' && !is_space(*text)))
            return "it holds a character that no kernel's name has, such as a curly quote or a no-break "
                   "space";
    return NULL;
}

bool pattern_parse(Arena *arena, const char *text, Place place, Pattern *pattern, Error *error) {
    const char *problem = problem_with(text);
    *pattern = (Pattern){.typed = text};
    if (!problem) {
        const char *name = without_signature(arena, text);
        const bool is_global = string_skip(&name, "::");
        pattern->parts = name_parts_of(arena, name, text);
        pattern->has_scope = is_global || pattern->parts.base != pattern->parts.bare;
        pattern->has_arguments = strchr(name, '<') != NULL;
        pattern->is_symbol = string_starts_with(name, "_Z") || string_starts_with(name, "__nv_static_");
        problem = *name ? tokenise(arena, pattern) : "it is empty";
    }
    return !problem || FAIL_AT(error, place, "cannot read the name '%.100s': %s", text, problem);
}

const char *pattern_step(char token, const char *name) {
    const char *end = name;
    switch (token) {
    case TOKEN_SKIP:
    case TOKEN_CAPTURE:
        end = name_argument_end(name);

        return end == name ? NULL : end;
    case TOKEN_REST:
        if (*name != ',' && *name != '>' && name[-1] != '<')
            return NULL;
        while (*(end = name_argument_end(end)) == ',')
            end++;
        return end;
    default:
        // A template named without arguments matches any.
        if (*name == '<' && token != '<')
            name = name_skip_arguments(name);
        return *name != token ? NULL : token ? name + 1 : name;
    }
}

// Only the latest star is ever retried, which is what keeps this from taking exponential time.
static bool match_tokens(const char *tokens, const char *name, Span *spans) {
    const char *retry_tokens = NULL;
    const char *retry_name = name;
    size_t retry_span = 0;
    for (size_t span = 0;;) {
        if (*tokens == TOKEN_STAR) {
            retry_tokens = ++tokens;
            retry_name = name;
            retry_span = span;
            continue;
        }
        spans[span].start = name;
        spans[span].end = name = pattern_step(*tokens, name);
        if (name && !*tokens)
            return true;
        if (name) {
            span += *tokens++ == TOKEN_CAPTURE;
            continue;
        }
        if (!retry_tokens || !*retry_name)
            return false;
        tokens = retry_tokens;
        name = ++retry_name;
        span = retry_span;
    }
}

bool pattern_match(Arena *arena, const Pattern *pattern, const NameParts *parts, Captures *captures) {
    Span spans[MAX_CAPTURES + 1] = {0};
    const char *name = pattern->has_arguments ? (pattern->has_scope ? parts->full : parts->last)
                                              : (pattern->has_scope ? parts->bare : parts->base);
    if (!match_tokens(pattern->tokens, name, spans) &&
        !(pattern->is_symbol && match_tokens(pattern->tokens, parts->symbol, spans)))
        return false;
    for (size_t i = 0; captures && i < pattern->captures.count; i++)
        PUSH(arena, captures,
             (Capture){pattern->captures.items[i].name,
                       string_slice(arena, spans[i].start, (size_t)(spans[i].end - spans[i].start))});
    return true;
}
