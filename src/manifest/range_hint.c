// First each number is respelled in plain digits, and then the text is matched against a table of forms. A
// hint is given only if it parses.
#include "manifest/range_hint.h"

#include <inttypes.h>
#include <regex.h>
#include <stdlib.h>

#include "manifest/expression.h"
#include "util/text.h"

// A longer text is no slip of the pen, and would make the matching slow.
enum { LONGEST_TEXT = 100, MAX_GROUPS = 6, MAX_DIGITS = 15, THOUSAND = 1000, KIBI = 1024 };

#define NAME "([A-Za-z_][A-Za-z0-9_.]*)"
#define LESS "(<=?|\u2264)"
#define MORE "(>=?|\u2265)"

// The numbers are those of the pattern's groups, or 0. A mark of < or > leaves its end out of the range.
typedef struct {
    const char *pattern;
    uint8_t low, low_mark, name, high_mark, high;
} Form;

static const Form forms[] = {
    {"^([^<]+) *" LESS " *" NAME " *" LESS " *([^=].*)$", 1, 2, 3, 4, 5},
    {"^" NAME "? *" LESS " *([^=<].*)$", .name = 1, .high_mark = 2, .high = 3},
    {"^" NAME "? *" MORE " *([^=>].*)$", .name = 1, .low_mark = 2, .low = 3},
    {"^(up ?to|at most|max:? |\\.{2,}=?)(.+)$", .high = 2},
    {"^(at least|min:? )(.+)$", .low = 2},
    {"^(.*[^.])(\\.{2,} *(inf|infinity|\\*)?|\\+| or more)$", .low = 1},
    {"^(.*[^.])\\.\\.(<)(.+)$", .low = 1, .high_mark = 2, .high = 3},
    {"^(range\\(|\\[)([^,]+),(.+)(\\))$", .low = 2, .high_mark = 4, .high = 3},
    {"^[[(]([^,]+)(,|\\.\\.)(.+)[])]$", .low = 1, .high = 3},
    {"^(from|between) (.+) (to|and) (.+)$", .low = 2, .high = 4},
    {"^(.*[^.])(\\.{2,}=?|\u2026| to | through | thru |:|~|\u2013|\u2014|\u2212|->|=>)(.+)$", .low = 1,
     .high = 3},
    {"^(-?[0-9]+) *(to|,|;| ) *(-?[0-9]+)$", .low = 1, .high = 3},
};

// Gives each group's text, trimmed. One that took no part is "", and so is the first.
static bool match(Arena *arena, const char *pattern, const char *text, const char *groups[MAX_GROUPS]) {
    regex_t compiled;
    regmatch_t spans[MAX_GROUPS];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE))
        return false;
    const bool matches = !regexec(&compiled, text, MAX_GROUPS, spans, 0);
    regfree(&compiled);
    for (size_t i = 0; matches && i < MAX_GROUPS; i++) {
        regmatch_t span = spans[i];
        while (span.rm_so < span.rm_eo && is_space(text[span.rm_so]))
            span.rm_so++;
        while (span.rm_so < span.rm_eo && is_space(text[span.rm_eo - 1]))
            span.rm_eo--;
        groups[i] = i && span.rm_so >= 0
                        ? string_slice(arena, text + span.rm_so, (size_t)(span.rm_eo - span.rm_so))
                        : "";
    }
    return matches;
}

static size_t digits_at(const char *at) {
    return strspn(at, "0123456789");
}

// Moves past the mark, and any spaces, only if digits follow.
static bool skip_before_digits(const char **cursor, const char *mark) {
    const char *at = *cursor + strspn(*cursor, " ");
    if (!string_skip(&at, mark) || !digits_at(at + strspn(at, " ")))
        return false;
    *cursor = at + strspn(at, " ");
    return true;
}

static int64_t take_digits(const char **cursor) {
    const int64_t number = strtoll(*cursor, NULL, 10);
    *cursor += digits_at(*cursor);
    return number;
}

// Multiplies by `base` so many times. False on overflow.
static bool scale(int64_t *number, int64_t base, int64_t times) {
    for (; times > 0; times--)
        if (times >= 64 || __builtin_mul_overflow(*number, base, number))
            return false;
    return true;
}

// Reads 4,096, 2^16, 2**16, 1e6 and 4k, where k is `kilo`. False if it is too large.
static bool take_number(const char **cursor, int64_t kilo, int64_t *number) {
    static const char *const separators[] = {",", ".", " ", "\u00a0", "\u202f", "\u2019"};
    static const char *const suffixes[] = {"k K kb kB KB Kb", "M MB", "G GB"};
    const char *start = *cursor;
    const bool may_group = digits_at(start) <= 3 && *start != '0';
    *number = take_digits(cursor);
    for (size_t i = 0; may_group && i < COUNT_OF(separators); i++)
        for (const char *at = *cursor;
             string_skip(&at, separators[i]) && digits_at(at) == 3 && at - start < MAX_DIGITS; *cursor = at)
            *number = *number * THOUSAND + take_digits(&at);
    if (*cursor - start > MAX_DIGITS + 3)
        return false;
    if (skip_before_digits(cursor, "^") || skip_before_digits(cursor, "**")) {
        const int64_t base = *number;
        *number = 1;
        return scale(number, base, take_digits(cursor));
    }
    if (skip_before_digits(cursor, "e") || skip_before_digits(cursor, "E"))
        return scale(number, 10, take_digits(cursor));
    const char *unit = *cursor + strspn(*cursor, " ");
    char word[sizeof "KiB"];
    snprintf(word, sizeof word, "%.*s", (int)word_length(unit), unit);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (*word && word_in(word, suffixes[i])) {
            *cursor = unit + word_length(unit);
            return scale(number, kilo, (int64_t)i + 1);
        }
    return true;
}

// NULL if a number is too large, has a fraction, or starts with 0 and so may be octal.
static const char *with_plain_numbers(Arena *arena, const char *at, int64_t kilo) {
    Text text = {.arena = arena};
    while (*at) {
        int64_t number;
        if (!is_digit(*at) || string_starts_with(at, "0x")) {
            const size_t length = word_length(at) ? word_length(at) : 1;
            text_add_bytes(&text, at, length);
            at += length;
        } else if ((*at != '0' || !is_digit(at[1])) && take_number(&at, kilo, &number) &&
                   !(*at == '.' && is_digit(at[1]))) {
            text_printf(&text, "%" PRId64, number);
        } else {
            return NULL;
        }
    }
    return text_string(&text);
}

static bool is_number(const char *text) {
    text += *text == '-';
    return *text && !text[digits_at(text)] && strlen(text) <= MAX_DIGITS;
}

// `step` moves an end that the mark leaves out.
static const char *end_of(Arena *arena, const char *end, const char *mark, int64_t step) {
    if (!*mark || !word_in(mark, "< > )"))
        return end;
    return is_number(end) ? string_printf(arena, "%lld", strtoll(end, NULL, 10) + step)
                          : string_printf(arena, "%s %c 1", end, step < 0 ? '-' : '+');
}

// An end that is not given is that of a positive int, as most inputs are.
static const char *as_range(Arena *arena, const char *name, const char *text) {
    const char *groups[MAX_GROUPS];
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++)
        if (match(arena, form->pattern, text, groups) &&
            (!*groups[form->name] || string_equals(groups[form->name], name)))
            return string_printf(
                arena, "%s..%s",
                form->low ? end_of(arena, groups[form->low], groups[form->low_mark], 1) : "1",
                form->high ? end_of(arena, groups[form->high], groups[form->high_mark], -1) : "2147483647");
    const bool is_hyphenated = match(arena, "^(-?[0-9]+) *- *(-?[0-9]+)$", text, groups) &&
                               strtoll(groups[1], NULL, 10) < strtoll(groups[2], NULL, 10);
    return is_hyphenated ? string_printf(arena, "%s..%s", groups[1], groups[2]) : text;
}

static const char *respell(Arena *arena, const char *name, const char *text, int64_t kilo) {
    const char *plain = strlen(text) <= LONGEST_TEXT ? with_plain_numbers(arena, text, kilo) : NULL;
    const char *hint = plain ? as_range(arena, name, plain) : NULL;
    Error ignored;
    const Expr *expr = hint ? expression_parse_range(arena, hint, (Place){0}, NULL, &ignored) : NULL;
    return expr && !expression_has_dims(expr) ? hint : NULL;
}

const char *range_hint_for_text(Arena *arena, const char *name, const char *text) {
    const char *decimal = respell(arena, name, text, THOUSAND);
    const char *binary = respell(arena, name, text, KIBI);
    return !decimal || !binary || string_equals(decimal, binary)
               ? decimal
               : string_printf(arena, "%s or %s", decimal, binary);
}

static const char *value_under(const Node *map, const char *keys) {
    for (size_t i = 0; i < map->keys.count; i++)
        if (word_in(map->keys.items[i]->text, keys))
            return map->items.items[i]->text;
    return "";
}

const char *range_hint_for_node(Arena *arena, const char *name, const Node *value) {
    if (value->kind == NODE_MAP) {
        const char *low = value_under(value, "min minimum from low start least");
        const char *high = value_under(value, "max maximum to high end most");
        return range_hint_for_text(arena, name,
                                   *low || *high ? string_printf(arena, "%s..%s", low, high)
                                                 : value_under(value, "range"));
    }
    Strings items = {0};
    for (size_t i = 0; i < value->items.count; i++) {
        const char *item = i < LONGEST_TEXT ? respell(arena, name, value->items.items[i]->text, KIBI) : NULL;
        if (!item)
            return NULL;
        PUSH(arena, &items, item);
    }
    if (items.count < 2)
        return items.count ? items.items[0] : NULL;
    const char *choice = string_printf(arena, "{one_of: [%s]}", strings_join(arena, items, ", "));
    const char *range =
        items.count == 2 ? respell(arena, name, strings_join(arena, items, ".."), KIBI) : NULL;
    return strlen(choice) > LONGEST_TEXT ? NULL
           : range                       ? string_printf(arena, "%s or %s", range, choice)
                                         : choice;
}

bool range_hint_is_comparison(Arena *arena, const char *name, const char *text) {
    const char *groups[MAX_GROUPS];
    for (const Form *form = forms;
         form->name && strpbrk(text, "<>") && strstr(text, name) && strlen(text) <= LONGEST_TEXT; form++)
        if (match(arena, form->pattern, text, groups) && string_equals(groups[form->name], name))
            return true;
    return false;
}
