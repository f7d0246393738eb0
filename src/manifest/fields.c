#include "manifest/fields.h"

#include <stdlib.h>
#include <strings.h>

#include "util/spelling.h"
#include "util/text.h"

bool fields_expect(Reader *reader, const Node *value, NodeKind kind, const char *expected) {
    static const char *const kinds[] = {
        [NODE_EMPTY] = "nothing", [NODE_LIST] = "a list", [NODE_MAP] = "a mapping"};
    if (value->kind == kind)
        return true;
    const char *found =
        value->kind == NODE_TEXT ? string_printf(reader->arena, "'%.80s'", value->text) : kinds[value->kind];
    return FAIL_AT(reader->error, value->place, "'%s' takes %s, and has %s", reader->key, expected, found);
}

static bool fail_on_key(Reader *reader, const Node *key, const Node *value, const char *what,
                        const FieldSet *set) {
    Nearest nearest = {.word = key->text};
    for (; set; set = set->more)
        for (const Field *field = set->fields; field->key; field++)
            nearest_offer(&nearest, field->key);
    const char *hint = "";
    if (key->in_flow && value->kind == NODE_EMPTY)
        hint = strchr(key->text, ':') ? " Put a space after the colon."
                                      : " If it is the rest of a value that a comma cut, quote the value.";
    return FAIL_AT(reader->error, key->place, "unknown key '%.80s' in %s: did you mean '%s'?%s", key->text,
                   what, nearest.best, hint);
}

static const Field *find_field(const FieldSet *set, const char *key, void **record) {
    for (; set; set = set->more) {
        *record = set->record;
        for (const Field *field = set->fields; field->key; field++)
            if (string_equals(field->key, key))
                return field;
    }
    return NULL;
}

bool fields_read(Reader *reader, const Node *map, const char *what, const FieldSet *set) {
    void *record;
    if (map->kind != NODE_MAP)
        return FAIL_AT(reader->error, map->place, "%s must be a mapping of keys to values, such as '%s: ...'",
                       what, set->fields->key);
    // Keys first: a value that a comma cut is best explained by the stray key after it.
    for (size_t i = 0; i < map->keys.count; i++)
        if (!find_field(set, map->keys.items[i]->text, &record) &&
            !string_starts_with(map->keys.items[i]->text, "x-"))
            return fail_on_key(reader, map->keys.items[i], map->items.items[i], what, set);
    for (size_t i = 0; i < map->keys.count; i++) {
        const Field *field = find_field(set, map->keys.items[i]->text, &record);
        const Node *value = map->items.items[i];
        if (!field || !field->read)
            continue;
        void *member = (char *)record + field->offset;
        reader->key = field->key;
        if (!(field->is_list ? fields_read_each(reader, value, field->read, member)
                             : field->read(reader, value, member)))
            return false;
    }
    return true;
}

bool fields_read_each(Reader *reader, const Node *value, FieldReader read, void *field) {
    const char *key = reader->key;
    if (value->kind != NODE_LIST)
        return value->kind == NODE_EMPTY || read(reader, value, field);
    for (size_t i = 0; i < value->items.count; i++) {
        reader->key = key;
        if (!read(reader, value->items.items[i], field))
            return false;
    }
    return true;
}

bool field_text(Reader *reader, const Node *value, void *string) {
    *(const char **)string = value->text;
    return fields_expect(reader, value, NODE_TEXT, "text");
}

bool field_word(Reader *reader, const Node *value, void *word) {
    *(Word *)word = (Word){value->text, value->place};
    return fields_expect(reader, value, NODE_TEXT, "one word");
}

bool field_flag(Reader *reader, const Node *value, void *flag) {
    *(bool *)flag = word_in(value->text, "true True TRUE yes Yes YES on On ON");
    return *(bool *)flag || word_in(value->text, "false False FALSE no No NO off Off OFF") ||
           fields_expect(reader, value, value->kind == NODE_TEXT ? NODE_EMPTY : NODE_TEXT, "true or false");
}

bool fields_read_operands(Reader *reader, const Node *list, ExprKind kind, FieldReader read,
                          const Expr **result) {
    if (!fields_expect(reader, list, NODE_LIST, "a list after one_of"))
        return false;
    Expr *expr = NEW(reader->arena, Expr, 1);
    *expr = (Expr){.kind = kind, .place = list->place};
    *result = expr;
    for (size_t i = 0; i < list->items.count; i++) {
        const Expr *operand = NULL;
        if (!read(reader, list->items.items[i], &operand))
            return false;
        PUSH(reader->arena, &expr->operands, operand);
    }
    return list->items.count || FAIL_AT(reader->error, list->place, "'%s' has an empty list", reader->key);
}

static bool field_alternatives(Reader *reader, const Node *value, void *expr) {
    return fields_read_operands(reader, value, EXPR_ONE_OF, field_expression, expr);
}

static bool has_thousands_separator(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits && digits <= 3 && text[digits] == ',' && strspn(text + digits + 1, "0123456789") == 3 &&
           strspn(text, "0123456789,") == strlen(text);
}

bool field_expression(Reader *reader, const Node *value, void *expr) {
    static const Field one_of[] = {{"one_of", field_alternatives, .offset = 0}, {0}};
    const Expr **result = expr;
    *result = NULL;
    if (has_thousands_separator(value->text))
        return FAIL_AT(
            reader->error, value->place,
            "'%s' could be one number or two: write thousands with no separator, and dimensions as [x, y]",
            value->text);
    if (value->kind == NODE_LIST)
        return fields_read_operands(reader, value, EXPR_DIMS, field_expression, result);
    if (value->kind == NODE_MAP && !fields_read(reader, value, "a value", &(FieldSet){one_of, expr, NULL}))
        return false;
    if (!*result && fields_expect(reader, value, NODE_TEXT, "a number"))
        *result =
            expression_parse(reader->arena, value->text, value->place, reader->constants, reader->error);
    return *result != NULL;
}

bool field_count(Reader *reader, const Node *value, void *number) {
    const Expr *expr;
    Environment none = {0};
    const Captures captures = {0};
    Scope scope;
    scope_start(&scope, &none, &captures, UNKNOWN, reader->error);
    if (!fields_expect(reader, value, NODE_TEXT, "a number"))
        return false;
    expr = expression_parse(reader->arena, value->text, value->place, NULL, reader->error);
    return expr && evaluate_number(&scope, expr, reader->key, number) &&
           (*(int64_t *)number > 0 ||
            FAIL_AT(reader->error, value->place, "'%s' must be a number above 0", reader->key));
}

bool field_percentage(Reader *reader, const Node *value, void *percentage) {
    Percentage *result = percentage;
    *result = (Percentage){.place = value->place};
    if (!fields_expect(reader, value, NODE_TEXT, "a percentage, such as 50%"))
        return false;
    if (word_in(value->text, "off false 0"))
        return true;
    char *end;
    const double number = strtod(value->text, &end);
    end += strspn(end, " ");
    // Without its sign, a number below 1 can only be a fraction.
    result->fraction = *end == '%' ? number / 100 : number;
    const bool is_clear = string_equals(end, "%") || (!*end && (number < 1 || strchr(value->text, '.')));
    return (end != value->text && is_clear && result->fraction >= 0 && result->fraction <= 1) ||
           FAIL_AT(reader->error, value->place,
                   "'%s' takes a percentage from 0%% to 100%%, with its %% sign, and has '%.80s'",
                   reader->key, value->text);
}

bool field_pattern(Reader *reader, const Node *value, void *pattern) {
    return fields_expect(reader, value, NODE_TEXT, "a kernel's name") &&
           pattern_parse(reader->arena, value->text, value->place, pattern, reader->error);
}

static bool read_range(Reader *reader, const char *text, Place place, Only *only) {
    const bool below = string_skip(&text, "<");
    const bool above = !below && string_skip(&text, ">");
    const bool excludes = !string_skip(&text, "=") && (below || above);
    uint32_t arch;
    if (!reader->lookup(text + strspn(text, " ="), &arch, reader->error)) {
        reader->error->place = place;
        return false;
    }
    PUSH(reader->arena, only, (ArchRange){below ? 0 : arch + excludes, above ? UINT32_MAX : arch - excludes});
    return true;
}

static bool read_ranges(Reader *reader, const Node *value, void *only) {
    if (!fields_expect(reader, value, NODE_TEXT, "a target"))
        return false;
    const Strings names = string_split(reader->arena, value->text, ",;");
    for (size_t i = 0; i < names.count; i++)
        if (!read_range(reader, names.items[i], value->place, only))
            return false;
    return true;
}

bool field_only(Reader *reader, const Node *value, void *only) {
    Only *ranges = only;
    *ranges = (Only){0};
    if (!fields_read_each(reader, value, read_ranges, ranges))
        return false;
    // Two comparisons could mean either of them or both.
    size_t comparisons = 0;
    for (size_t i = 0; i < ranges->count; i++)
        comparisons += ranges->items[i].lowest != ranges->items[i].highest;
    return (ranges->count && comparisons <= 1) ||
           FAIL_AT(reader->error, value->place,
                   "'only' takes one target, a list, or one target after <, <=, > or >=; quote a value that "
                   "starts with >");
}
