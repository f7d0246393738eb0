#include "report/template.h"

#include "report/markup.h"

#include <string.h>

static void fill(Text *page, const char *at, const char *end, const json_t *scope);

static void add_value(Text *page, const json_t *value, bool is_markup) {
    if (json_is_number(value))
        text_printf(page, "%.10g", json_number_value(value));
    else if (json_is_string(value))
        (is_markup ? text_add : markup_add_text)(page, json_string_value(value));
}

static void fill_section(Text *page, const char *at, const char *end, const json_t *scope,
                         const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        fill(page, at, end, json_array_get(value, i));
    if (json_is_object(value))
        fill(page, at, end, value);
    else if (json_is_true(value) || json_string_length(value))
        fill(page, at, end, scope);
}

static void fill(Text *page, const char *at, const char *end, const json_t *scope) {
    for (const char *tag; (tag = strstr(at, "{{")) && tag < end;) {
        text_add_bytes(page, at, (size_t)(tag - at));
        tag += strlen("{{");
        const bool is_section = string_skip(&tag, "#");
        const bool is_markup = string_skip(&tag, "&");
        const char *name = string_slice(page->arena, tag, strcspn(tag, "}"));
        const json_t *value = string_equals(name, ".") ? scope : json_object_get(scope, name);
        at = tag + strlen(name) + strlen("}}");
        if (is_section) {
            const char *closing_tag = string_printf(page->arena, "{{/%s}}", name);
            const char *close = strstr(at, closing_tag);
            fill_section(page, at, close, scope, value);
            at = close + strlen(closing_tag);
        } else {
            add_value(page, value, is_markup);
        }
    }
    text_add_bytes(page, at, (size_t)(end - at));
}

const char *template_fill(Arena *arena, const char *template, json_t *values) {
    Text page = {.arena = arena};
    fill(&page, template, template + strlen(template), values);
    json_decref(values);
    return text_string(&page);
}

json_t *template_text(Arena *arena, const char *text) {
    return text ? json_string_nocheck(string_printable(arena, text)) : json_null();
}

json_t *template_texts(Arena *arena, Strings texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(array, template_text(arena, texts.items[i]));
    return array;
}
