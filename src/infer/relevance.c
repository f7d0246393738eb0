// Three kinds of name are relevant to begin with: the runtime's functions that launch or set an attribute,
// the kernels, and the variables that only this file can change, whose first values the tracer trusts. A
// declaration that mentions a relevant name is relevant, and so are then its own name and its class's:
//
//     struct Warm { Warm(int n) { k<<<1, n>>>(); } };     the constructor, and so `Warm`
//     static Warm warm(2048);                             this, whatever the outline takes it for
//
// A name counts only from where it is declared. Otherwise a launcher called `size` would draw in every
// header.
#include "infer/relevance.h"

// They may stand where a name does, and nearly every declaration has one.
#define KEYWORDS                                                                                             \
    SPECIFIERS_WITH_ARGUMENTS " struct class union enum void int bool operator const volatile noexcept "     \
                              "throw override final __final "                                                \
                              "static_assert requires __restrict__ __asm__"

typedef struct {
    Tokens *tokens;
    Outline *outline;
    uint32_t *holders; // by token: one more than the index of the innermost declaration that holds it
    LIST(Word *) due;  // have become relevant, and their mentions are yet to be looked at
} Search;

bool token_is_relevant(const Tokens *tokens, size_t index) {
    const Word *word = token_word(tokens, index);
    return (word->relevant_from && word->relevant_from <= index) ||
           (word->runtime &&
            (word->runtime->kind == RUNTIME_LAUNCHES || word->runtime->traits & SETS_ATTRIBUTE));
}

static void add_word(Search *search, Word *word, size_t from) {
    if (!word || (word->relevant_from && word->relevant_from <= from + 1) || word_in(word->text, KEYWORDS))
        return;
    word->relevant_from = from + 1;
    PUSH(search->tokens->arena, &search->due, word);
}

// For one with no single name, as in `int a = 1, b[2];`, `struct S {} s;` and `void (*f)(int);`.
static void add_declarators(Search *search, const Declaration *declaration) {
    Tokens *tokens = search->tokens;
    bool is_value = false;
    for (size_t i = declaration->specifiers; i < declaration->span.end;) {
        const size_t next = token_after_arguments(tokens, i);
        is_value = token_in(tokens, i, "= ->") || (is_value && !token_is(tokens, i, ","));
        if (!is_value && token_word(tokens, i)->is_name && token_in(tokens, next, "= ; , : [ ( { )"))
            add_word(search, tokens->list.items[i].word, declaration->visible_from);
        i = !is_value && token_is(tokens, i, "(") &&
                    (token_in(tokens, i + 1, "* &") || token_is(tokens, next, "("))
                ? i + 1
                : next;
    }
}

static void add_names(Search *search, const Declaration *declaration) {
    Tokens *tokens = search->tokens;
    add_word(search, declaration->name, declaration->visible_from);
    add_word(search, declaration->member_of, declaration->visible_from);
    if (declaration->kind != DECLARES_OPERATOR) {
        if (!declaration->name || (declaration->kind == DECLARES_FUNCTION && !declaration->body.end))
            add_declarators(search, declaration);
    } else if (declaration->enclosing_class == NO_CLASS) {
        // Code that uses an operator names only its operands' classes.
        for (size_t i = declaration->arguments.first; i < declaration->arguments.end; i++)
            if (token_word(tokens, i)->names_class)
                add_word(search, tokens->list.items[i].word, declaration->span.first);
    }
}

static void add_declaration(Search *search, size_t index) {
    for (; index != NO_CLASS && !search->outline->items[index].is_relevant;
         index = search->outline->items[index].enclosing_class) {
        search->outline->items[index].is_relevant = true;
        add_names(search, &search->outline->items[index]);
    }
}

static bool is_programs(const Tokens *tokens, const Declaration *declaration) {
    return !owner_comes_with_compiler(declaration->owner) && !span_has(tokens->stub, declaration->span.first);
}

// `static dim3 block(16, 8);` looks like a prototype, so one that is never defined counts too.
static bool may_be_own_variable(const Tokens *tokens, const Declaration *declaration) {
    const Span head = declaration_head(declaration);
    const Span type = {head.first, tokens_find(tokens, head, "= ( [")};
    if (declaration->kind == DECLARES_CLASS || declaration->kind == DECLARES_OPERATOR ||
        (declaration->kind == DECLARES_FUNCTION &&
         (declaration->is_template || declaration->is_prototype || declaration->enclosing_class != NO_CLASS ||
          declaration->body.end == declaration->span.end)) ||
        tokens_find(tokens, head, "typedef using constexpr") < head.end)
        return false;
    const bool is_static = tokens_find(tokens, head, "static") < head.end;
    const bool is_internal = declaration->enclosing_class == NO_CLASS
                                 ? is_static || declaration->in_unnamed_namespace
                                 : is_static && declaration->in_unnamed_namespace;
    return is_internal &&
           (tokens_find(tokens, type, "const") == type.end || tokens_mention(tokens, head, "*"));
}

static void add_mention(Search *search, size_t token) {
    const size_t holder = search->holders[token];
    if (holder && !search->outline->items[holder - 1].is_relevant &&
        is_programs(search->tokens, &search->outline->items[holder - 1]))
        add_declaration(search, holder - 1);
}

// In a library of templates nearly every name becomes relevant, and outline_find would take most of the time.
static uint32_t *holders_of(const Tokens *tokens, const Outline *outline) {
    uint32_t *holders = NEW(tokens->arena, uint32_t, tokens->list.count);
    for (size_t i = 0; i < outline->count; i++)
        for (size_t j = outline->items[i].span.first;
             !owner_comes_with_compiler(outline->items[i].owner) && j < outline->items[i].span.end; j++)
            holders[j] = (uint32_t)i + 1;
    return holders;
}

void relevance_find(Tokens *tokens, Outline *outline) {
    Search search = {tokens, outline, .holders = holders_of(tokens, outline)};
    // Each word's mentions form a list from its last one backwards. An entry is one more than a token's
    // index.
    uint32_t *earlier_mention = NEW(tokens->arena, uint32_t, tokens->list.count);
    for (size_t i = 0; i < tokens->list.count; i++) {
        Token *token = &tokens->list.items[i];
        if (!search.holders[i] || !token->word->is_name)
            continue;
        earlier_mention[i] = token->word->last_mention;
        token->word->last_mention = (uint32_t)i + 1;
        if (token_is_relevant(tokens, i))
            add_mention(&search, i);
    }
    for (size_t i = 0; i < outline->count; i++)
        if (is_programs(tokens, &outline->items[i]) && may_be_own_variable(tokens, &outline->items[i]))
            add_declaration(&search, i);
    while (search.due.count) {
        const Word *word = search.due.items[--search.due.count];
        for (size_t after = word->last_mention; after > word->relevant_from;
             after = earlier_mention[after - 1])
            add_mention(&search, after - 1);
    }
}
