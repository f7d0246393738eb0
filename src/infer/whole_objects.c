#include "infer/whole_objects.h"

#include "infer/declared.h"

#define NO_CLASS_WORDS                                                                                       \
    "* & && ( typedef using static friend enum bool char short int long unsigned float double"

typedef enum { FIELD_UNKNOWN, FIELD_MAY_BE_CLASS, FIELD_HAS_BITS } FieldKind;

static void note_fields(const Tokens *tokens, const Declaration *member, Map *kinds) {
    const Span span = member->span;
    const Span declarators = {span.first, tokens_find(tokens, span, "= { ;") + 1};
    const bool may_be_class = tokens_find(tokens, declarators, NO_CLASS_WORDS) == declarators.end;
    for (size_t i = span.first + 1; i < span.end; i = token_after_arguments(tokens, i)) {
        if (!token_word(tokens, i)->is_name)
            continue;
        if (token_is(tokens, i + 1, ":"))
            *MAP_OBTAIN(kinds, token_word(tokens, i)->text, FieldKind) = FIELD_HAS_BITS;
        else if (may_be_class && token_in(tokens, i + 1, "; , = {") &&
                 !map_get(kinds, token_word(tokens, i)->text))
            *MAP_OBTAIN(kinds, token_word(tokens, i)->text, FieldKind) = FIELD_MAY_BE_CLASS;
    }
}

// The first token of a statement that begins `(member) =` or `a->b.member =`; else 0. The front end puts a
// member that is named by itself in brackets.
static size_t assigned_member(const Tokens *tokens, size_t sign, const Map *kinds) {
    const bool is_bracketed = token_is(tokens, sign - 1, ")");
    const size_t name = sign - 1 - is_bracketed;
    const FieldKind *kind =
        token_word(tokens, name)->is_name ? map_get(kinds, token_word(tokens, name)->text) : NULL;
    size_t first = is_bracketed ? token_partner(tokens, sign - 1) : name;
    if (!kind || *kind != FIELD_MAY_BE_CLASS || (!is_bracketed && !token_in(tokens, name - 1, ". ->")))
        return 0;
    while (token_in(tokens, first - 1, ". ->") && token_word(tokens, first - 2)->is_name)
        first -= 2;
    first -= token_is(tokens, first - 1, "(") && token_is(tokens, token_after(tokens, first - 1), ";");
    return token_in(tokens, first - 1, "; { } else") ? first + (token_partner(tokens, first) > sign) : 0;
}

static void tell_sizes(Tokens *tokens, size_t callee) {
    const size_t close = token_partner(tokens, callee + 1);
    const size_t first = tokens_find(tokens, (Span){callee + 2, close}, ",");
    const size_t second = tokens_find(tokens, (Span){first + 1, close}, ",");
    if (second >= close || token_is_declared(tokens, callee) || token_in(tokens, callee - 1, ". ->") ||
        !tokens_mention(tokens, (Span){second, close}, "sizeof"))
        return;
    tokens_wrap(tokens, (Span){callee + 2, first}, " ::nvcc_guard::sized(", ", 0)");
    if (token_is(tokens, callee, "memcpy"))
        tokens_wrap(tokens, (Span){first + 1, second}, " ::nvcc_guard::sized(", ", 0)");
}

void whole_objects_mark(Tokens *tokens, const Outline *outline, size_t probe_position) {
    Map kinds = {.arena = tokens->arena};
    for (const Declaration *own = outline->items; own && own < outline->items + outline->count; own++)
        if (own->kind == DECLARES_OTHER && own->enclosing_class != NO_CLASS &&
            !owner_comes_with_compiler(own->owner) && *tokens->list.items[own->span.first].text)
            note_fields(tokens, own, &kinds);
    for (size_t i = 0; i < tokens->surviving.count; i++) {
        const size_t index = tokens->surviving.items[i];
        if (index <= probe_position || owner_comes_with_compiler(tokens->list.items[index].file->owner))
            continue;
        // GCC folds a member's address into its owner's, but does not look through this.
        const size_t target = token_is(tokens, index, "=") ? assigned_member(tokens, index, &kinds) : 0;
        if (target)
            tokens_wrap(tokens, (Span){target, index}, "(*__builtin_launder(__builtin_addressof(", ")))");
        else if (token_is(tokens, index + 1, "(") && token_in(tokens, index, "memset memcpy"))
            tell_sizes(tokens, index);
    }
}
