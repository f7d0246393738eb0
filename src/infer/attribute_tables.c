#include "infer/attribute_tables.h"

// The token of the key with which the table is used here. It is 0 for `end()`, and SIZE_MAX for a use that
// might change an entry, or that the probe's table lacks.
static size_t key_of_use(const Tokens *tokens, size_t name) {
    const bool is_index = token_is(tokens, name + 1, "[");
    const size_t method = name + 2;
    const size_t open = is_index ? name + 1 : method + 1;
    const size_t key = open + 1;
    const size_t close = token_partner(tokens, open);
    const size_t next = token_after_closers(tokens, close);
    if (!is_index && !(token_is(tokens, name + 1, ".") && token_is(tokens, open, "(")))
        return SIZE_MAX;
    if (!is_index && token_is(tokens, method, "end"))
        return token_in(tokens, name - 1 - token_is(tokens, name - 1, "("), "== !=") ? 0 : SIZE_MAX;
    if (!is_index && token_in(tokens, method, "emplace try_emplace"))
        return token_is(tokens, key + 1, ",") && close == key + 3 && token_is(tokens, close + 1, ";")
                   ? key
                   : SIZE_MAX;
    const bool is_read = is_index || token_is(tokens, method, "at")
                             ? token_is(tokens, name - 1, "return") && token_is(tokens, close + 1, ";")
                         : token_is(tokens, method, "find") ? token_in(tokens, next, "== !=")
                                                            : token_in(tokens, method, "count contains");
    return is_read && close == key + 1 ? key : SIZE_MAX;
}

// Its callers could write through a reference that is not const.
static bool gives_no_way_in(const Tokens *tokens, const Declaration *function) {
    const Span result = {function->specifiers, function->arguments.first};
    return tokens_mention(tokens, result, "cudaFuncAttributes") &&
           (!tokens_mention(tokens, result, "&") || tokens_mention(tokens, result, "const"));
}

// The probe's table is a local. Unlike a static, a lambda or a local class cannot reach it, and no jump may
// pass it.
static bool can_be_local(const Tokens *tokens, Span body) {
    for (size_t i = body.first; i < body.end; i++)
        if (token_in(tokens, i, "goto switch struct class") ||
            (token_is(tokens, i, "]") && token_in(tokens, i + 1, "( { <")))
            return false;
    return true;
}

static bool is_only_a_cache(const Tokens *tokens, const Declaration *function, size_t name) {
    const Word *key = NULL;
    for (size_t i = name + 1; i < function->body.end; i++) {
        const size_t own = token_word(tokens, i) == token_word(tokens, name) ? key_of_use(tokens, i) : 0;
        if (own == SIZE_MAX || (own && key && token_word(tokens, own) != key))
            return false;
        key = own ? token_word(tokens, own) : key;
    }
    return true;
}

void attribute_tables_rewrite(Tokens *tokens, const Outline *outline, size_t probe_position) {
    for (size_t i = 0; i < tokens->surviving.count; i++) {
        const size_t first = tokens->surviving.items[i];
        if (first <= probe_position || !token_is(tokens, first, "static"))
            continue;
        const size_t scope = first + 1 + token_is(tokens, first + 1, "::");
        const size_t name = token_after_arguments(tokens, scope + 2);
        if (!token_is(tokens, scope, "std") || !token_in(tokens, scope + 2, "map unordered_map") ||
            !token_is(tokens, name - 2, "cudaFuncAttributes") || !token_is(tokens, name + 1, ";"))
            continue;
        const Declaration *function = outline_find(outline, first);
        if (!function || !declaration_is_function(function) || !span_has(function->body, first) ||
            !gives_no_way_in(tokens, function) || !can_be_local(tokens, function->body) ||
            !is_only_a_cache(tokens, function, name))
            continue;
        const char *text = token_word(tokens, name)->text;
        tokens_erase(tokens, (Span){first + 1, name});
        tokens->list.items[name].text = string_printf(
            tokens->arena,
            " cudaFuncAttributes nvcc_guard_%s; ::nvcc_guard::AttributeTable %s(&nvcc_guard_%s)", text, text,
            text);
    }
}
