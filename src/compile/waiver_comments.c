#include "compile/waiver_comments.h"

#include "util/spelling.h"
#include "util/text.h"

#include <strings.h>

#define MARK "nvcc-guard"

// C++ allows a raw string's delimiter so many characters.
enum { MAX_RAW_DELIMITER = 16, MAX_TYPING_ERRORS = 2 };

static const char *after_spaces(const char *at) {
    return at + strspn(at, " \t");
}

static const char *read_rules(Arena *arena, const char *list, Waiver *waiver) {
    const Strings names = string_split(arena, list, ", \t");
    for (size_t i = 0; i < names.count; i++) {
        RuleId rule;
        Error error;
        if (!rule_find(names.items[i], &rule, &error))
            return string_copy(arena, error.message);
    }
    waiver->rules = names;
    return names.count ? NULL : "it names no rule";
}

// `at` follows the mark. False for prose that only mentions the guard.
static bool read_waiver(Arena *arena, const char *at, Waiver *waiver) {
    at = after_spaces(at);
    const bool has_colon = string_skip(&at, ":");
    const char *verb = string_slice(arena, after_spaces(at), word_length(after_spaces(at)));
    at = after_spaces(after_spaces(at) + strlen(verb));
    const char *close = *at == '[' ? strchr(at, ']') : NULL;
    if (*at != '[' &&
        !(has_colon && spelling_distance(verb, "ignore", MAX_TYPING_ERRORS) <= MAX_TYPING_ERRORS))
        return false;
    if (!has_colon || strcasecmp(verb, "ignore") != 0 || !close) {
        waiver->problem = "it is not in a waiver's form";
        return true;
    }
    const Strings reason = string_split(arena, close + 1 + strspn(close + 1, " \t:-"), "");
    waiver->problem = read_rules(arena, string_slice(arena, at + 1, (size_t)(close - at - 1)), waiver);
    waiver->reason = reason.count ? reason.items[0] : NULL;
    waiver->problem = waiver->problem || reason.count ? waiver->problem : "it gives no reason after the ']'";
    return true;
}

// A waiver starts a line of its comment, so that one can be quoted within a sentence.
static void read_comment(Arena *arena, const char *at, const char *end, Place place, Waivers *waivers) {
    for (; at < end; place.line++) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end ? line_end : end;
        at += strspn(at, " \t/*!<");
        Waiver waiver = {.place = place};
        if (line_end - at >= (ptrdiff_t)strlen(MARK) && strncasecmp(at, MARK, strlen(MARK)) == 0 &&
            read_waiver(arena, string_slice(arena, at, (size_t)(line_end - at)) + strlen(MARK), &waiver))
            PUSH(arena, waivers, waiver);
        at = line_end + (line_end < end);
    }
}

static const char *or_end(const char *found, const char *at) {
    return found ? found : at + strlen(at);
}

// Gives the end of the string, the character, the word or the number that starts here, or else the next
// place.
static const char *after_code(const char *at) {
    const char *end = at + 1;
    if (is_identifier_char(*at)) {
        while (is_identifier_char(*end) || (is_digit(*at) && *end == '\''))
            end++;
        const size_t length = end[-1] == 'R' && *end == '"' ? strcspn(end + 1, "(\n") : SIZE_MAX;
        for (const char *close = end; length <= MAX_RAW_DELIMITER; close++) {
            close = or_end(strchr(close, ')'), close);
            if (!*close || (strncmp(close + 1, end + 1, length) == 0 && close[1 + length] == '"'))
                return *close ? close + length + 2 : close;
        }
    } else if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n')
            end += end[0] == '\\' && end[1] ? 2 : 1;
        end += *end == *at;
    }
    return end;
}

void waiver_comments_find(Arena *arena, Bytes text, const char *path, Waivers *waivers) {
    Arena *scratch = arena_new();
    const char *at = string_slice(scratch, (const char *)text.data, text.size);
    at = strcasestr(at, MARK) ? at : "";
    for (Place place = {path, .line = 1}; *at;) {
        const bool is_block = string_starts_with(at, "/*");
        const bool is_comment = is_block || string_starts_with(at, "//");
        const char *end = is_block     ? or_end(strstr(at + 2, "*/"), at)
                          : is_comment ? strchrnul(at, '\n')
                                       : after_code(at);
        if (is_comment)
            read_comment(arena, at, end, place, waivers);
        for (end += is_block && *end ? 2 : 0; at < end; at++)
            place.line += *at == '\n';
    }
    arena_free(scratch);
}
