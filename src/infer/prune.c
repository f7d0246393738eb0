// Pruning works like a garbage collector. The roots are the declarations that the compiler would emit though
// nothing names them, such as exported functions and variables with initialisers. Every word in a declaration
// that is kept counts as used, and a declaration whose name is used is kept, until nothing more is added.
//
// Use is judged by the name alone, with no lookup. So a name's overloads and specialisations stay or go
// together, and what stays means what it did.
#include "infer/prune.h"

#include "util/path.h"

// What the language and the probe use without the program naming it.
static const char implicit_names[] =
    "initializer_list type_info tuple_size tuple_element get begin end align_val_t nothrow_t "
    "destroying_delete_t coroutine_traits coroutine_handle strong_ordering weak_ordering partial_ordering "
    "source_location cudaDeviceProp dim3 cudaStream_t cudaError_t";

// A declaration that takes a class which the program never names cannot be chosen. That leaves out most of
// the overloads of operator<< and swap, and the specialisations of hash. Only classes that must be deduced or
// matched count: to any other, an argument may be converted. A name's first function stays, to be looked up.
static bool takes_unused_class(const Tokens *tokens, const Declaration *declaration) {
    const Span span = declaration->arguments;
    const bool is_function = declaration->kind == DECLARES_FUNCTION;
    if (declaration->kind == DECLARES_OTHER ||
        (is_function && !(declaration->is_template && declaration->is_overload)))
        return false;
    for (size_t i = span.first; i < span.end && !token_is(tokens, i, "=");) {
        const Word *word = token_word(tokens, i);
        const size_t next = token_after_arguments(tokens, i);
        if (word->names_class && !word->is_used && !token_is(tokens, next, "::") &&
            (!is_function || next > i + 1))
            return true;
        i = next;
    }
    return false;
}

// Of a class's members only functions can go. An override bears the name of its base's virtual function.
static bool is_member_needed(const Tokens *tokens, const Declaration *member) {
    return member->kind != DECLARES_FUNCTION || !member->name || member->name->is_used ||
           tokens_mention(tokens, (Span){member->specifiers, member->arguments.first}, "virtual");
}

static Span head_of(const Declaration *declaration) {
    return (Span){declaration->specifiers,
                  declaration->body.end ? declaration->body.first : declaration->span.end};
}

// Whether the compiler would emit it, or run it, though nothing names it.
static bool is_root(const Tokens *tokens, const Outline *outline, size_t index) {
    const Declaration *declaration = &outline->items[index];
    const Span head = head_of(declaration);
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
    if (is_generic || tokens_find(tokens, head, "typedef using constexpr") < head.end)
        return false;
    if (!declaration_is_function(declaration))
        return declaration->enclosing_class == NO_CLASS || tokens_find(tokens, head, "inline") < head.end;
    return declaration->body.end && declaration->enclosing_class == NO_CLASS &&
           tokens_find(tokens, head, "static inline") == head.end;
}

// `template struct Box<int>;` emits every member without naming it.
static void use_instantiated_members(Tokens *tokens, const Outline *outline) {
    Map classes = {.arena = tokens->arena};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->owner == OWNER_USER && declaration->name &&
            token_is(tokens, declaration->span.first, "template") &&
            token_in(tokens, declaration->span.first + 1, "class struct union"))
            map_add(&classes, declaration->name->text);
    }
    for (size_t i = 0, end = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->name && declaration->span.first >= end && map_get(&classes, declaration->name->text))
            end = declaration->span.end;
        if (declaration->name && declaration->span.first < end)
            declaration->name->is_used = true;
    }
}

static bool is_needed(const Tokens *tokens, const Declaration *declaration, const bool *kept) {
    if (declaration->enclosing_class != NO_CLASS)
        return kept[declaration->enclosing_class] && is_member_needed(tokens, declaration);
    if (declaration->member_of)
        return declaration->member_of->is_used && is_member_needed(tokens, declaration);
    if (declaration->name && !declaration->name->is_used)
        return false;
    return !takes_unused_class(tokens, declaration);
}

static bool file_name_has_any(const char *path, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strstr(path_name(path), parts[i]))
            return true;
    return false;
}

// These parts of the libraries instantiate a great deal, and neither compute a figure nor call a launcher.
static bool is_costly_library_code(const Tokens *tokens, const Declaration *declaration) {
    static const char *const text_headers[] = {"string", "stream", "locale", "char_traits", "random"};
    const char *path = tokens->list.items[declaration->span.end - 1].file->path;
    if (declaration->owner != OWNER_SYSTEM || !strstr(path, "/c++/"))
        return declaration->owner == OWNER_CUB_OR_THRUST;
    return file_name_has_any(path, text_headers, COUNT_OF(text_headers));
}

// On the host, all that a kernel does is to call its stub.
static bool is_kernel(const Tokens *tokens, const Declaration *declaration) {
    size_t i = declaration->body.first + 1;
    while (token_is(tokens, i, "::") || token_is(tokens, i + 1, "::"))
        i++;
    return declaration->body.end && word_names_stub(token_word(tokens, i));
}

// Empties a kernel, and takes away the body of a costly library function. A call of that is then opaque,
// which can only make a figure unknown. Returns the part of the declaration that is left, less a class's
// members.
static Span strip_body(Tokens *tokens, const Declaration *declaration) {
    const Span whole = declaration->span;
    if (declaration->kind == DECLARES_CLASS && declaration->body.end)
        return (Span){whole.first, declaration->body.first};
    if (is_kernel(tokens, declaration)) {
        tokens_erase(tokens, (Span){declaration->body.first + 1, declaration->body.end - 1});
        return (Span){whole.first, declaration->body.first};
    }
    if (!is_costly_library_code(tokens, declaration))
        return whole;
    // GCC refuses to call such a function if it has no body.
    for (size_t i = whole.first; i < whole.end; i++)
        if (token_in(tokens, i, "always_inline __always_inline__"))
            tokens->list.items[i].text = "unused";
    if (!declaration_is_function(declaration) || !declaration->body.end)
        return whole;
    // A constructor's initialisers go with its body.
    const Span head = {
        whole.first,
        tokens_find(tokens, (Span){declaration->arguments.end + 1, declaration->body.first}, ":")};
    if (tokens_mention(tokens, head, "constexpr consteval auto try friend"))
        return whole;
    const Span left = declaration->member_of ? (Span){whole.first, whole.first} : head;
    tokens_erase(tokens, (Span){left.end, whole.end});
    tokens->list.items[whole.end - 1].text = ";";
    return left;
}

// The host code defines a few macros, as for extended lambdas, and those that are used name declarations.
static bool use_macros(Tokens *tokens, const Strings *macros) {
    bool grew = false;
    for (size_t i = 0; i < macros->count; i++) {
        const Strings names = string_split(tokens->arena, macros->items[i], " (),:<>");
        const Word *macro = names.count ? map_get(&tokens->words, names.items[0]) : NULL;
        for (size_t j = 1; macro && macro->is_used && j < names.count; j++) {
            Word *word = map_get(&tokens->words, names.items[j]);
            if (word && !word->is_used)
                grew = word->is_used = true;
        }
    }
    return grew;
}

static Strings macros_of(const Tokens *tokens) {
    Strings macros = {0};
    for (size_t i = 0; i < tokens->list.count; i++) {
        const char *text = tokens->list.items[i].text;
        if (*text == '#' && string_skip(&text, "#define "))
            PUSH(tokens->arena, &macros, text);
    }
    return macros;
}

void prune_unused(Tokens *tokens, const Outline *outline) {
    const Strings implicit = string_split(tokens->arena, implicit_names, " ");
    for (size_t i = 0; i < implicit.count; i++)
        MAP_OBTAIN(&tokens->words, implicit.items[i], Word)->is_used = true;
    bool *kept = NEW(tokens->arena, bool, outline->count);
    bool *roots = NEW(tokens->arena, bool, outline->count);
    for (size_t i = 0; i < outline->count; i++)
        roots[i] = outline->items[i].owner == OWNER_USER && is_root(tokens, outline, i);
    use_instantiated_members(tokens, outline);
    const Strings macros = macros_of(tokens);
    for (bool grew = true; grew; grew |= use_macros(tokens, &macros)) {
        grew = false;
        // A use mostly follows what it uses, so going backwards takes few rounds.
        for (size_t i = outline->count; i-- > 0;) {
            const Declaration *declaration = &outline->items[i];
            if (kept[i] || !(roots[i] || is_needed(tokens, declaration, kept)))
                continue;
            grew = kept[i] = true;
            const Span left = strip_body(tokens, declaration);
            for (size_t j = left.first; j < left.end; j++)
                tokens->list.items[j].word->is_used = true;
        }
    }
    for (size_t i = 0; i < outline->count; i++)
        if (!kept[i])
            tokens_erase(tokens, outline->items[i].span);
}
