#include "infer/inline.h"

// Each level of inlining multiplies the code, so both the levels and the sizes are held down.
enum { CALLER_LEVELS = 2, MAX_HELPER_TOKENS = 1500, MAX_CALLER_TOKENS = 300 };

static const char always_inline[] = " __attribute__((always_inline)) ";

static bool is_function_body(const Declaration *declaration) {
    return declaration_is_function(declaration) && declaration->body.end &&
           !owner_is_nvidia(declaration->owner);
}

static bool holds_site(const Declaration *declaration, const Sites *sites) {
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i].name > declaration->body.first && sites->items[i].name < declaration->body.end)
            return true;
    return false;
}

static bool calls_launcher(const Tokens *tokens, const Declaration *declaration) {
    if (declaration->owner != OWNER_USER)
        return false;
    for (size_t i = declaration->body.first; i < declaration->body.end; i++)
        if (token_word(tokens, i)->names_launcher)
            return true;
    return false;
}

void launchers_mark(Tokens *tokens, const Outline *outline, const Sites *sites) {
    for (size_t level = 0; level <= CALLER_LEVELS; level++) {
        // The marks wait for the end of the round, so that a round goes up by one level only.
        LIST(Word *) found = {0};
        for (size_t i = 0; i < outline->count; i++) {
            const Declaration *declaration = &outline->items[i];
            if (is_function_body(declaration) && declaration->name &&
                (level == 0 ? holds_site(declaration, sites) : calls_launcher(tokens, declaration)))
                PUSH(tokens->arena, &found, declaration->name);
        }
        for (size_t i = 0; i < found.count; i++)
            found.items[i]->names_launcher = true;
    }
}

// Such as a constructor that fills in a cudaLaunchConfig_t.
static bool carries_figures(const Tokens *tokens, const Declaration *declaration) {
    return declaration->owner == OWNER_USER && tokens_mention(tokens, declaration->span, "dim3 blockDim");
}

// GCC stops with an error where it cannot inline: at recursion, and at a C-style `...`.
static bool can_inline(const Tokens *tokens, const Declaration *declaration) {
    const size_t last_parameter = declaration->arguments.end - 1;
    if (token_is(tokens, last_parameter, "...") && token_is(tokens, last_parameter - 1, ","))
        return false;
    if (tokens_mention(tokens, (Span){declaration->span.first, declaration->body.first}, "main target weak"))
        return false;
    return !declaration->name || !tokens_mention(tokens, declaration->body, declaration->name->text);
}

// GCC inlines a function with one caller anyway, and only if left to do so does it first work out what each
// case of a switch says about the block.
static bool is_lone_dispatcher(const Tokens *tokens, const Declaration *declaration) {
    return declaration->name && declaration->name->mentions <= 2 &&
           tokens_mention(tokens, declaration->body, "switch") &&
           tokens_mention(tokens, (Span){declaration->specifiers, declaration->arguments.first}, "static");
}

static void inline_function(Tokens *tokens, const Declaration *declaration) {
    size_t at = declaration->specifiers;
    if (token_is(tokens, at, "extern") && *token_word(tokens, at + 1)->text == '"')
        at += 2;
    while (token_is(tokens, at, "["))
        at = token_after(tokens, at);
    if (at < declaration->body.first && !token_is(tokens, at, "requires"))
        tokens_wrap(tokens, (Span){at, at + 1}, always_inline, "");
}

// `[...](...) {`, perhaps with `mutable` before the brace.
static void inline_if_lambda(Tokens *tokens, size_t brace) {
    const size_t close = brace - 1 - token_is(tokens, brace - 1, "mutable");
    if (token_is(tokens, brace, "{") && token_is(tokens, close, ")") &&
        token_is(tokens, token_partner(tokens, close) - 1, "]") &&
        !token_is(tokens, token_partner(tokens, close) - 3, "operator") &&
        token_partner(tokens, brace) - brace <= MAX_HELPER_TOKENS &&
        // A generic lambda can be handed itself, and so recurse.
        !tokens_mention(tokens, (Span){token_partner(tokens, close), close}, "self") &&
        string_equals(tokens->list.items[close].text, ")"))
        tokens_wrap(tokens, (Span){close, close + 1}, "", always_inline);
}

void launchers_force_inline(Tokens *tokens, const Outline *outline, const Sites *sites) {
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (!is_function_body(declaration))
            continue;
        const size_t size = declaration->body.end - declaration->body.first;
        if (((size <= MAX_HELPER_TOKENS && holds_site(declaration, sites)) ||
             (size <= MAX_CALLER_TOKENS &&
              (calls_launcher(tokens, declaration) || carries_figures(tokens, declaration)))) &&
            can_inline(tokens, declaration) && !is_lone_dispatcher(tokens, declaration))
            inline_function(tokens, declaration);
    }
    for (size_t i = 0; i < sites->count; i++)
        for (size_t at = sites->items[i].name; (at = token_enclosing(tokens, at)) != SIZE_MAX;)
            inline_if_lambda(tokens, at);
}

void noinline_remove(Tokens *tokens) {
    for (size_t i = 0; i < tokens->list.count; i++) {
        if (token_is(tokens, i - 1, "(") && token_in(tokens, i, "noinline __noinline__") &&
            token_in(tokens, i - 3, "__attribute __attribute__"))
            tokens->list.items[i].text = "unused";
        // CUDA 12 writes it as a macro of the toolkit's.
        else if (token_is(tokens, i, "__noinline__") && token_is(tokens, i + 1, "void"))
            tokens->list.items[i].text = "";
    }
}
