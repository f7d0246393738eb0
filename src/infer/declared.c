#include "infer/declared.h"

#include "ir/program.h"

size_t declared_type(const Tokens *tokens, size_t index) {
    do
        index--;
    while (token_in(tokens, index, "* & && const volatile __restrict__"));
    return index;
}

bool token_is_declared(const Tokens *tokens, size_t index) {
    if (!token_word(tokens, index)->is_name || !token_in(tokens, index + 1, "= ; , ) [ ( { :"))
        return false;
    const size_t type = declared_type(tokens, index);
    return token_is(tokens, type, ">") ||
           (token_word(tokens, type)->is_name &&
            !token_in(tokens, type, "return else do case goto throw new delete struct class union enum"));
}

Span bound_names(const Tokens *tokens, size_t close) {
    const size_t open = token_partner(tokens, close);
    const bool is_binding =
        token_is(tokens, close, "]") && token_is(tokens, declared_type(tokens, open), "auto");
    return is_binding ? (Span){open + 1, close} : (Span){0};
}

const char *local_key(Arena *arena, const Declaration *function, const char *name) {
    return source_local_key(arena, function->name ? function->name->text : "operator", name);
}

bool declaration_is_programs(const Tokens *tokens, const Declaration *declaration) {
    return declaration->owner == OWNER_USER && !span_has(tokens->stub, declaration->span.first);
}
