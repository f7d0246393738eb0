// To read `table[i].threads` from a constant's bytes, the tracer needs the field's offset. So a structure
//
//     struct Row { int limit, threads; };
//
// gains a member function that passes each field's address, its offsetof and the structure's size to a hook.
// The compiler works out the numbers, and the tracer learns them by running that function first.
#include "infer/layouts.h"

// After one of these, a member is no field whose offset can be asked for.
#define NO_FIELD_WORDS "( & && static typedef using enum struct class union friend template operator"

static void want_names(Tokens *tokens, Span span, Map *wanted) {
    for (size_t i = span.first; i < span.end; i++)
        map_add(wanted, token_word(tokens, i)->text);
}

// Notes the words of the type in `const TYPE name = `, `const TYPE name[` and `const TYPE name{`.
static void want_constants(Tokens *tokens, Span span, Map *wanted) {
    for (size_t i = span.first; i < span.end; i++) {
        if (!*tokens->list.items[i].text || !token_in(tokens, i, "const constexpr"))
            continue;
        size_t end = i;
        while (token_word(tokens, end)->is_name || token_is(tokens, end, "::"))
            end = token_after_arguments(tokens, end);
        if (token_in(tokens, end, "= [ {"))
            want_names(tokens, (Span){i + 1, end - 1}, wanted);
    }
}

static const char *describe_fields(Tokens *tokens, size_t brace, Map *wanted) {
    Text calls = {.arena = tokens->arena};
    size_t start = brace + 1;
    bool is_field = true;
    bool is_value = false;
    for (size_t i = start; i < token_partner(tokens, brace); i = token_after_arguments(tokens, i)) {
        const char *name = token_word(tokens, i)->text;
        is_field &= !token_in(tokens, i, NO_FIELD_WORDS);
        is_value = token_is(tokens, i, "=") || (is_value && !token_is(tokens, i, ","));
        if (is_field && !is_value && token_word(tokens, i)->is_name && token_in(tokens, i + 1, "; , [ = {") &&
            (token_word(tokens, i - 1)->is_name || token_in(tokens, i - 1, "* > ,"))) {
            text_printf(&calls,
                        "nvcc_guard_describe_field((const void *)__builtin_addressof(this->%s), 0, "
                        "__builtin_offsetof(__typeof__(*this), %s), sizeof *this);",
                        name, name);
            want_names(tokens, (Span){start, i}, wanted);
        }
        const bool ends_function =
            !is_field && token_is(tokens, i, "{") && token_in(tokens, i - 1, ") } const noexcept override");
        if (ends_function || token_is(tokens, i, ";")) {
            start = token_after(tokens, i);
            is_field = true;
            is_value = false;
        }
    }
    return text_string(&calls);
}

static void describe(Tokens *tokens, size_t keyword, Map *wanted) {
    const size_t brace = keyword + 1 + token_word(tokens, keyword + 1)->is_name;
    const size_t close = token_partner(tokens, brace);
    // `typedef struct {...} Name` has its name last, and `const struct {...} table[]` may have none.
    const size_t name = token_is(tokens, keyword - 1, "typedef") ? close + 1 : keyword + 1;
    if (!token_is(tokens, brace, "{") || token_is(tokens, keyword - 1, "enum") ||
        (brace == keyword + 1 && token_is(tokens, close + 1, ";")) ||
        !(map_get(wanted, token_word(tokens, name)->text) ||
          token_in(tokens, keyword - 1, "const constexpr")))
        return;
    const char *calls = describe_fields(tokens, brace, wanted);
    if (*calls)
        tokens_wrap(tokens, (Span){close, close + 1},
                    string_printf(tokens->arena,
                                  " __attribute__((used)) void nvcc_guard_layout() const { %s } ", calls),
                    "");
}

static bool is_users_own(const Tokens *tokens, const Declaration *declaration) {
    return *tokens->list.items[declaration->span.first].text && declaration->owner == OWNER_USER &&
           declaration->enclosing_class == NO_CLASS;
}

void layouts_describe(Tokens *tokens, const Outline *outline) {
    Map wanted = {.arena = tokens->arena};
    for (size_t i = 0; i < outline->count; i++)
        if (is_users_own(tokens, &outline->items[i]))
            want_constants(tokens, outline->items[i].span, &wanted);
    // A structure follows those that it holds.
    for (size_t i = outline->count; i--;)
        for (size_t j = outline->items[i].span.end;
             is_users_own(tokens, &outline->items[i]) && j-- > outline->items[i].span.first;)
            if (*tokens->list.items[j].text && token_in(tokens, j, "struct class"))
                describe(tokens, j, &wanted);
}
