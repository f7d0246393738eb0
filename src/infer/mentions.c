#include "infer/mentions.h"

#include "infer/declared.h"

typedef struct {
    Tokens *tokens;
    const Declaration *holder;
    uint32_t stamp;    // on the names of its parameters
    bool sees_members; // a plain name there may be a member's
} Context;

bool mentions_note_word(Word *word) {
    const bool is_news =
        !word->is_used || !word->is_used_as_member_function || !word->is_used_as_free_function;
    word->is_used = word->is_used_as_member_function = word->is_used_as_free_function = true;
    return is_news;
}

void mentions_note_implied(Tokens *tokens, const char *names) {
    const Strings words = string_split(tokens->arena, names, " ");
    for (size_t i = 0; i < words.count; i++)
        mentions_note_word(MAP_OBTAIN(&tokens->words, words.items[i], Word));
}

static bool is_member(const Declaration *declaration) {
    return declaration->enclosing_class != NO_CLASS || declaration->member_of;
}

// The front end often puts a callee in brackets, as in `(x.size)()`.
static bool is_called(const Tokens *tokens, size_t index) {
    return token_is(tokens, token_after_closers(tokens, index), "(") || token_is(tokens, index + 1, "<");
}

static void stamp_parameters(const Context *context) {
    Tokens *tokens = context->tokens;
    const Span all = context->holder->arguments;
    for (size_t i = all.first; i < all.end; i = token_after_arguments(tokens, i)) {
        if (token_is(tokens, i, "="))
            i = tokens_find(tokens, (Span){i, all.end}, ",");
        else if (token_in(tokens, i + 1, ", ) =") && token_is_declared(tokens, i))
            tokens->list.items[i].word->parameter_of = context->stamp;
    }
}

static void stamp_template_parameters(const Context *context, const Declaration *declaration) {
    Tokens *tokens = context->tokens;
    for (size_t i = declaration->span.first + 2; i < declaration->specifiers;
         i = token_after_arguments(tokens, i))
        if (token_in(tokens, i + 1, ", > =") &&
            token_in(tokens, i - 1 - token_is(tokens, i - 1, "..."), "class typename"))
            tokens->list.items[i].word->template_parameter_of = context->stamp;
}

static void note_qualified_name(const Tokens *tokens, size_t index, Word *word) {
    const Word *scope = token_word(tokens, index - 2);
    word->is_used = true;
    if (token_is(tokens, index + 1, "::"))
        return;
    word->is_used_as_member_function |=
        !token_is(tokens, index - 1, "::") || !scope->names_namespace || scope->names_class;
    word->is_used_as_free_function = true;
}

static void note_plain_name(const Context *context, size_t index, Word *word) {
    const Tokens *tokens = context->tokens;
    const Declaration *holder = context->holder;
    if (word->template_parameter_of == context->stamp ||
        (holder->declares_only_types && span_has(holder->body, index) &&
         declaration_introduces(tokens, holder, index)))
        return;

    word->is_used = true;
    if (token_is(tokens, index + 1, "::") || token_is(tokens, index - 1, "namespace") ||
        (word->parameter_of == context->stamp && !is_called(tokens, index)))
        return;
    word->is_used_as_member_function |= context->sees_members;
    word->is_used_as_free_function = true;
}

static void note_name(const Context *context, size_t index) {
    const Tokens *tokens = context->tokens;
    const Declaration *holder = context->holder;
    Word *word = tokens->list.items[index].word;
    if (word == holder->name && holder->kind == DECLARES_FUNCTION && !holder->is_friend &&
        index < holder->arguments.first) {
        word->is_used = true;
        *(is_member(holder) ? &word->is_used_as_member_function : &word->is_used_as_free_function) = true;
    } else if (token_in(tokens, index - 1, ". ->") && span_has(holder->body, index) &&
               !token_in(tokens, index + 1, ":: { <")) {
        word->is_used_as_member = true;
        word->is_used_as_member_function |= is_called(tokens, index);
    } else if (token_in(tokens, index - 1, ":: template . ->")) {
        note_qualified_name(tokens, index, word);
    } else {
        note_plain_name(context, index, word);
    }
}

// A literal such as `5ms` names its suffix.
static void note_number(Tokens *tokens, const char *number) {
    for (const char *at = number; *at; at++) {
        Word *suffix = is_digit(*at) ? NULL : map_get(&tokens->words, at);
        if (suffix)
            suffix->is_used = true;
    }
}

static bool starts_range_loop(const Tokens *tokens, size_t index) {
    const Span head = {index + 2, token_partner(tokens, index + 1)};
    return token_is(tokens, index, "for") && tokens_find(tokens, head, ":") < head.end;
}

void mentions_note(Tokens *tokens, const Outline *outline, const Declaration *declaration, Span span) {
    Context context = {tokens, declaration, (uint32_t)declaration->span.first + 1,
                       is_member(declaration) || !declaration_is_function(declaration)};
    if (declaration_is_function(declaration))
        stamp_parameters(&context);
    for (size_t i = (size_t)(declaration - outline->items); i != NO_CLASS;
         i = outline->items[i].enclosing_class)
        stamp_template_parameters(&context, &outline->items[i]);
    for (size_t i = span.first; i < span.end; i++) {
        const Word *word = token_word(tokens, i);
        if (token_is(tokens, i, "]") && bound_names(tokens, i).end)
            mentions_note_implied(tokens, "tuple_size tuple_element get");
        else if (starts_range_loop(tokens, i))
            mentions_note_implied(tokens, "begin end");
        // A local class may have a base.
        context.sees_members |=
            i > declaration->body.first && (token_is(tokens, i, "struct") || token_is(tokens, i, "class"));
        if (word->is_name)
            note_name(&context, i);
        else if (is_digit(*word->text))
            note_number(tokens, word->text);
    }
}

static bool reaches_type(const Tokens *tokens, const Declaration *declaration) {
    const size_t first = declaration->specifiers;
    const bool is_scoped = token_is(tokens, first, "enum") && token_in(tokens, first + 1, "class struct");
    for (size_t i = first; i < (is_scoped ? declaration->body.first : declaration->span.end); i++)
        if ((token_word(tokens, i)->is_used ||
             (is_member(declaration) && token_word(tokens, i)->is_used_as_member)) &&
            declaration_introduces(tokens, declaration, i))
            return true;
    return false;
}

bool mentions_reach(const Tokens *tokens, const Declaration *declaration) {
    const Word *name = declaration->name;
    const size_t suffix = declaration->arguments.first - 2;
    if (declaration->kind == DECLARES_OPERATOR && token_is(tokens, suffix - 1, "\"\""))
        return token_word(tokens, suffix)->is_used;
    if (!name)
        return !declaration->declares_only_types || reaches_type(tokens, declaration);
    // A constructor bears its class's name.
    if (declaration->kind != DECLARES_FUNCTION || name->names_class || declaration->is_friend)
        return name->is_used || (is_member(declaration) && name->is_used_as_member);
    return is_member(declaration) ? name->is_used_as_member_function : name->is_used_as_free_function;
}
