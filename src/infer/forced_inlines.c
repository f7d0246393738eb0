#include "infer/forced_inlines.h"

// Those that count or swap the bits of one number need no folding, and may be part of a figure.
static bool takes_one_number(const Tokens *tokens, const Declaration *function) {
    return !tokens_mention(tokens, function->arguments, ", * const ...") &&
           !tokens_mention(tokens, function->body, "__builtin_constant_p");
}

void forced_inlines_relax(Tokens *tokens, const Outline *outline) {
    const Word *const attributes[] = {map_get(&tokens->words, "always_inline"),
                                      map_get(&tokens->words, "__always_inline__")};
    for (size_t i = 0; i < tokens->surviving.count; i++) {
        Token *token = &tokens->list.items[tokens->surviving.items[i]];
        const Declaration *holder = token->word == attributes[0] || token->word == attributes[1]
                                        ? outline_find(outline, tokens->surviving.items[i])
                                        : NULL;
        if (holder && !owner_comes_with_compiler(holder->owner) &&
            !tokens_mention(tokens, declaration_head(holder), "gnu_inline __gnu_inline__"))
            token->text = "unused";
    }
}

void forced_inlines_drop(Tokens *tokens, const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *function = &outline->items[i];
        if (function->kind != DECLARES_FUNCTION || !function->body.end || function->is_generic ||
            !tokens->list.items[function->body.first].file->is_system ||
            !tokens_mention(tokens, declaration_head(function), "gnu_inline __gnu_inline__") ||
            !tokens_mention(tokens, declaration_head(function), "always_inline __always_inline__") ||
            takes_one_number(tokens, function))
            continue;
        declaration_drop_always_inline(tokens, function);
        declaration_drop_body(tokens, function);
    }
}
