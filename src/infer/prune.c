// Pruning works like a garbage collector. The roots are the declarations that the compiler would emit though
// nothing names them, such as exported functions and variables with initialisers. Every word in a declaration
// that is kept counts as used, and a declaration whose name is used is kept, until nothing more is added.
//
// Use is judged by the name and its neighbours (mentions.h), with no lookup. So a name's overloads and
// specialisations stay or go together, and what stays means what it did. In a system header only what is
// relevant (relevance.h) is a root.
#include "infer/prune.h"

#include "infer/library_bodies.h"
#include "infer/mentions.h"

// What the language and the probe use without the program naming it.
static const char implicit_names[] =
    "initializer_list type_info align_val_t nothrow_t "
    "destroying_delete_t coroutine_traits coroutine_handle strong_ordering weak_ordering partial_ordering "
    "source_location cudaDeviceProp cudaFuncAttributes dim3 cudaStream_t cudaError_t";

// A declaration that takes a class which the program never names cannot be chosen. That leaves out most of
// the overloads of operator<< and swap, and the specialisations of hash. Only classes that must be deduced or
// matched count: to any other, an argument may be converted.
static bool takes_unused_class(const Tokens *tokens, const Declaration *declaration) {
    const Span span = declaration->arguments;
    const bool is_function = declaration->kind == DECLARES_FUNCTION;
    if (declaration->kind == DECLARES_OTHER || declaration->is_relevant ||
        (is_function && (!declaration->is_template || !declaration->name)))
        return false;
    for (size_t i = span.first; i < span.end && !token_is(tokens, i, "=");) {
        const Word *word = token_word(tokens, i);
        const size_t next = token_after_arguments(tokens, i);
        if ((word->names_class || word->names_enum) && !word->is_used && !token_is(tokens, next, "::") &&
            (!is_function || next > i + 1))
            return true;
        i = next;
    }
    return false;
}

// A class's fields and virtual functions stay, named or not. An override bears the name of its base's virtual
// function.
static bool is_member_needed(const Tokens *tokens, const Declaration *member) {
    const Span head = declaration_head(member);
    const bool shapes_class =
        member->kind == DECLARES_FUNCTION
            ? tokens_mention(tokens, (Span){member->specifiers, member->arguments.first}, "virtual")
            : member->kind == DECLARES_OTHER && !member->is_template &&
                  tokens_find(tokens, head, "typedef using friend constexpr") == head.end;
    return shapes_class || mentions_reach(tokens, member);
}

// Whether the compiler would emit it, or run it, though nothing names it.
static bool is_root(const Tokens *tokens, const Outline *outline, size_t index) {
    const Declaration *declaration = &outline->items[index];
    const Span head = declaration_head(declaration);
    if (word_names_stub(declaration->name))
        return false;
    const bool is_generic = declaration->is_template && !token_is(tokens, declaration->span.first + 2, ">");
    if (tokens_mention(tokens, head, "constructor __constructor__ destructor __destructor__ used __used__") ||
        token_is(tokens, head.first, "template"))
        return true;
    if (declaration->kind == DECLARES_CLASS) {
        for (size_t i = index + 1; i < outline->count && outline->items[i].span.first < declaration->span.end;
             i++)
            if (!is_generic && is_root(tokens, outline, i))
                return true;
        return false;
    }
    if (is_generic || declaration->declares_only_types ||
        tokens_find(tokens, head, "typedef using constexpr static_assert") < head.end)
        return false;
    if (tokens_find(tokens, head, "extern") < head.end && !declaration->body.end &&
        !tokens_mention(tokens, head, "=") && !declaration_is_function(declaration))
        return false;
    if (!declaration_is_function(declaration))
        return declaration->enclosing_class == NO_CLASS || tokens_find(tokens, head, "inline") < head.end;
    if (declaration->enclosing_class != NO_CLASS)
        return false;
    // `static T name(arguments);` looks like a prototype, and may be an object.
    if (declaration->body.end != declaration->span.end)
        return declaration->is_relevant;
    return tokens_find(tokens, head, "static inline") == head.end;
}

// `template struct Box<int>;` emits every member without naming it.
static void use_instantiated_members(Tokens *tokens, const Outline *outline) {
    Map classes = {.arena = tokens->arena};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if ((declaration->owner == OWNER_USER || declaration->is_relevant) && declaration->name &&
            token_is(tokens, declaration->span.first, "template") &&
            token_in(tokens, declaration->span.first + 1, "class struct union"))
            map_add(&classes, declaration->name->text);
    }
    for (size_t i = 0, end = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->name && declaration->span.first >= end && map_get(&classes, declaration->name->text))
            end = declaration->span.end;
        if (declaration->name && declaration->span.first < end)
            mentions_note_word(declaration->name);
    }
}

static bool is_needed(const Tokens *tokens, const Declaration *declaration, const bool *kept) {
    if (declaration->enclosing_class != NO_CLASS)
        return kept[declaration->enclosing_class] && is_member_needed(tokens, declaration);
    if (declaration->member_of)
        return declaration->member_of->is_used && is_member_needed(tokens, declaration);
    if (!mentions_reach(tokens, declaration))
        return false;
    return !takes_unused_class(tokens, declaration);
}

// The real compile has shown that it holds.
static bool is_assertion(const Tokens *tokens, const Declaration *declaration) {
    return token_is(tokens, declaration->span.first, "static_assert");
}

// On the host, all that a kernel does is to call its stub.
static bool is_kernel(const Tokens *tokens, const Declaration *declaration) {
    size_t i = declaration->body.first + 1;
    while (token_is(tokens, i, "::") || token_is(tokens, i + 1, "::"))
        i++;
    return declaration->kind == DECLARES_FUNCTION && declaration->body.end &&
           word_names_stub(token_word(tokens, i));
}

typedef struct {
    Tokens *tokens;
    const Outline *outline;
    BodyNeed least_dropped; // a library's function keeps a body that is needed more than this
    bool *kept;
    bool *roots;
    Strings macros;
} Pruner;

static bool is_dropped_library_code(const Pruner *pruner, const Declaration *declaration) {
    return library_body_need(pruner->tokens, pruner->outline, declaration) >= pruner->least_dropped;
}

// The compiler needs the body of a function that it may evaluate, or whose result's type is deduced.
static bool loses_body(const Pruner *pruner, const Declaration *declaration) {
    return declaration_is_function(declaration) && declaration->body.end &&
           is_dropped_library_code(pruner, declaration) &&
           !tokens_mention(pruner->tokens, declaration_prototype(pruner->tokens, declaration),
                           "constexpr consteval auto try friend");
}

// What will be left of a declaration that is kept, less a class's members.
static Span surviving_part(const Pruner *pruner, const Declaration *declaration) {
    if (is_kernel(pruner->tokens, declaration))
        return (Span){declaration->span.first, declaration->body.first};
    if (loses_body(pruner, declaration))
        return declaration->member_of ? (Span){0} : declaration_prototype(pruner->tokens, declaration);
    return declaration_own_tokens(declaration);
}

// The host code defines a few macros, as for extended lambdas, and those that are used name declarations.
static bool use_macros(Tokens *tokens, const Strings *macros) {
    bool grew = false;
    for (size_t i = 0; i < macros->count; i++) {
        const Strings names = string_split(tokens->arena, macros->items[i], " (),:<>");
        const Word *macro = names.count ? map_get(&tokens->words, names.items[0]) : NULL;
        for (size_t j = 1; macro && macro->is_used && j < names.count; j++) {
            Word *word = map_get(&tokens->words, names.items[j]);
            grew |= word && mentions_note_word(word);
        }
    }
    return grew;
}

static Strings macros_of(const Tokens *tokens) {
    Strings macros = {0};
    for (size_t i = 0; i < tokens->directives.count; i++) {
        const char *text = tokens->list.items[tokens->directives.items[i]].text;
        if (string_skip(&text, "#define "))
            PUSH(tokens->arena, &macros, text);
    }
    return macros;
}

static void mark(Pruner *pruner) {
    Tokens *tokens = pruner->tokens;
    const Outline *outline = pruner->outline;
    pruner->kept = NEW(tokens->arena, bool, outline->count);
    bool grew = true;
    for (size_t round = 0; grew; round++, grew |= use_macros(tokens, &pruner->macros)) {
        grew = false;
        // A use mostly follows what it uses, so most rounds go backwards. Within a class it may come first.
        for (size_t step = 0; step < outline->count; step++) {
            const size_t i = round % 3 == 2 ? step : outline->count - 1 - step;
            const Declaration *declaration = &outline->items[i];
            if (pruner->kept[i] || !(pruner->roots[i] || (is_needed(tokens, declaration, pruner->kept) &&
                                                          !is_assertion(tokens, declaration))))
                continue;
            grew = pruner->kept[i] = true;
            mentions_note(tokens, outline, declaration, surviving_part(pruner, declaration));
        }
    }
}

// The name of a function that cannot be chosen may still be looked up. One that nothing calls then stands in
// for its first overload.
static bool needs_placeholder(const Declaration *dropped) {
    return dropped->kind == DECLARES_FUNCTION && dropped->is_template &&
           dropped->enclosing_class == NO_CLASS && !dropped->is_qualified && !dropped->is_overload &&
           dropped->name && !dropped->name->names_class && dropped->name->is_used_as_free_function;
}

static void sweep(const Pruner *pruner) {
    Tokens *tokens = pruner->tokens;
    for (size_t i = 0; i < pruner->outline->count; i++) {
        const Declaration *declaration = &pruner->outline->items[i];
        if (!pruner->kept[i]) {
            if (declaration->enclosing_class == NO_CLASS || pruner->kept[declaration->enclosing_class])
                tokens_erase(tokens, declaration->span);
            if (needs_placeholder(declaration))
                tokens->list.items[declaration->span.end - 1].text =
                    string_printf(tokens->arena, " template <class> void %s(); ", declaration->name->text);
        } else if (is_kernel(tokens, declaration)) {
            tokens_erase(tokens, (Span){declaration->body.first + 1, declaration->body.end - 1});
        } else if (declaration_is_function(declaration) && is_dropped_library_code(pruner, declaration)) {
            declaration_drop_always_inline(tokens, declaration);
            if (loses_body(pruner, declaration))
                declaration_drop_body(tokens, declaration);
        }
    }
}

void prune_unused(Tokens *tokens, const Outline *outline) {
    mentions_note_implied(tokens, implicit_names);
    Pruner pruner = {tokens, outline, BODY_CALLS_BACK, .roots = NEW(tokens->arena, bool, outline->count),
                     macros_of(tokens)};
    for (size_t i = 0; i < outline->count; i++)
        pruner.roots[i] = (outline->items[i].owner == OWNER_USER || outline->items[i].is_relevant) &&
                          is_root(tokens, outline, i);
    use_instantiated_members(tokens, outline);
    mark(&pruner);
    if (callbacks_are_relevant(tokens, outline, pruner.kept)) {
        pruner.least_dropped = BODY_NOT_NEEDED;
        mark(&pruner);
    }
    sweep(&pruner);
}
