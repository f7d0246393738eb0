// A declaration is read in three steps. read_name goes over its type and name, and stops at the first token
// that is neither. read_to_end finds its `;` or the end of its body. classify tells from the token at which
// read_name stopped what it declares:
//
//     static int  f  ( int n ) { ... }      stops at `(`: a function
//     struct      S  { ... } ;              stops at `{`, after a class key: a class
//     const int   n  = 3 ;                  stops at `=`: something else that has one name
#include "infer/outline.h"

#include "infer/limits.h"
#include "infer/runtime.h"
#include "util/path.h"

// Their parentheses are not a parameter list.
#define SPECIFIERS_WITH_ARGUMENTS                                                                            \
    "__attribute__ __attribute alignas decltype __decltype __typeof__ __typeof typeof explicit _Pragma"

typedef struct {
    Tokens *tokens;
    Outline outline;
    const char *toolkit_folder;
    Map functions; // by namespace and name
} Reader;

typedef struct {
    size_t depth;
    const char *path; // the names of the namespaces
    size_t enclosing_class;
    bool in_cub_or_thrust;
    bool in_extern_c;
} Scope;

// The toolkit's headers are not system headers. They are in the folder above crt/device_functions.h.
static const char *find_toolkit_folder(const Tokens *tokens) {
    for (size_t i = 0; i < tokens->list.count; i++) {
        const char *path = tokens->list.items[i].file->path;
        if (token_is(tokens, i, "__cudaPushCallConfiguration") &&
            string_ends_with(path, "/crt/device_functions.h"))
            return string_printf(tokens->arena, "%s/",
                                 path_folder(tokens->arena, path_folder(tokens->arena, path)));
    }
    return NULL;
}

static Owner owner_at(const Reader *reader, Scope scope, size_t index) {
    const SourceFile *file = reader->tokens->list.items[index].file;
    if (scope.in_cub_or_thrust)
        return OWNER_CUB_OR_THRUST;
    if (reader->toolkit_folder && string_starts_with(file->path, reader->toolkit_folder))
        return OWNER_TOOLKIT;
    return file->is_system ? OWNER_SYSTEM : OWNER_USER;
}

static bool declares_runtime_function(const Reader *reader, Scope scope, const Declaration *declaration) {
    const char *header = reader->tokens->list.items[declaration->span.end - 1].file->path;
    if (declaration->kind != DECLARES_FUNCTION || !declaration->name || declaration->body.end ||
        !(scope.in_extern_c || token_is(reader->tokens, declaration->span.first + 1, "\"C\"")))
        return false;
    return reader->toolkit_folder && string_skip(&header, reader->toolkit_folder) &&
           (runtime_is_declared_in(header) || runtime_function(declaration->name->text));
}

static size_t skip_template_headers(const Tokens *tokens, size_t index) {
    while (token_is(tokens, index, "template") && token_is(tokens, index + 1, "<"))
        index = token_after_arguments(tokens, index);
    return index;
}

// Reads on to the first token that cannot be part of a type or a name, and returns that token.
static size_t read_name(Tokens *tokens, Declaration *declaration, size_t end) {
    size_t i = declaration->specifiers;
    while (i < end) {
        Word *word = tokens->list.items[i].word;
        const size_t next = token_after_arguments(tokens, i);
        if (token_is(tokens, i + 1, "(") && token_in(tokens, i, SPECIFIERS_WITH_ARGUMENTS)) {
            i = token_after(tokens, i + 1);
            continue;
        }
        if (token_in(tokens, i, "operator requires") ||
            !(word->is_name || *word->text == '"' || token_in(tokens, i, ":: * & && ~") ||
              (token_is(tokens, i, "[") && token_is(tokens, i + 1, "["))))
            break;
        if (word->is_name && !token_in(tokens, i, "final __final")) {
            if (!token_in(tokens, i - 1, ":: ~"))
                declaration->member_of = NULL;
            if (!declaration->member_of && word->names_class && token_is(tokens, next, "::"))
                declaration->member_of = word;
            declaration->name = word;
            declaration->arguments = next > i + 2 ? (Span){i + 2, next - 1} : (Span){0};
        }
        i = next;
    }
    return i;
}

static bool opens_requirements(const Tokens *tokens, size_t brace) {
    return token_is(tokens, brace - 1, "requires") ||
           (token_is(tokens, brace - 1, ")") &&
            token_is(tokens, token_partner(tokens, brace - 1) - 1, "requires") &&
            token_in(tokens, token_partner(tokens, brace - 1) - 2, "requires && || ="));
}

static void read_to_end(const Tokens *tokens, Declaration *declaration, size_t i, size_t end) {
    bool ends_with_body = !token_in(tokens, i, "= { :");
    for (; i < end && !token_is(tokens, i, ";"); i = token_after(tokens, i)) {
        if (token_is(tokens, i, "=") && !token_is(tokens, i - 1, "operator"))
            ends_with_body = false;
        if (!token_is(tokens, i, "{") || opens_requirements(tokens, i))
            continue;
        if (ends_with_body || !declaration->body.end)
            declaration->body = (Span){i, token_after(tokens, i)};
        // Braces that more follows were a member's initialiser, or a try block.
        if (ends_with_body && !token_in(tokens, declaration->body.end, "; , { ... catch")) {
            declaration->span.end = declaration->body.end;
            return;
        }
    }
    declaration->span.end = i < end ? i + 1 : end;
}

static void classify(const Tokens *tokens, Declaration *declaration, size_t stop) {
    const Span head = {declaration->specifiers, stop};
    const size_t key = tokens_find(tokens, head, "class struct union enum typedef using");
    const bool has_class_key = key < stop && token_in(tokens, key, "class struct union");
    if (token_is(tokens, stop, "operator")) {
        declaration->kind = DECLARES_OPERATOR;
        declaration->name = NULL;
        if (!token_is(tokens, stop - 1, "::"))
            declaration->member_of = NULL;
        // The search starts past the operator's sign, which may itself be `()`.
        stop = token_after(tokens, stop + 1);
        while (stop < declaration->span.end && !token_is(tokens, stop, "("))
            stop++;
    } else if (token_is(tokens, stop, "(")) {
        // In `int (*f)(int)` and `int (f)(int)` the name is still to come.
        if (token_in(tokens, stop + 1, "* &") || token_in(tokens, token_after(tokens, stop), "( ["))
            declaration->name = NULL;
        else if (key == stop || has_class_key)
            declaration->kind = DECLARES_FUNCTION;
    } else if (token_in(tokens, stop, "{ :") && key < stop) {
        // An enumeration, or a class with a declarator after it, declares more than one name.
        if (has_class_key && declaration->body.end + 1 == declaration->span.end &&
            declaration->name != token_word(tokens, key))
            declaration->kind = DECLARES_CLASS;
        else
            declaration->name = NULL;
    } else if (!token_in(tokens, stop, "; = [ {") || tokens_mention(tokens, head, "namespace enum") ||
               tokens_find(tokens, (Span){stop, declaration->span.end}, ",") < declaration->span.end) {
        declaration->name = NULL;
    } else if (has_class_key && token_after_arguments(tokens, key + 1) == stop) {
        declaration->kind = DECLARES_CLASS;
    }
    if (declaration_is_function(declaration))
        declaration->arguments = (Span){stop + 1, token_partner(tokens, stop)};
    else if (!declaration->name)
        declaration->member_of = NULL;
}

static Declaration read_declaration(Reader *reader, Scope scope, Span rest) {
    Tokens *tokens = reader->tokens;
    Declaration declaration = {.span.first = rest.first,
                               .specifiers = skip_template_headers(tokens, rest.first),
                               .enclosing_class = scope.enclosing_class};
    declaration.is_template = declaration.specifiers > rest.first;
    const size_t stop = read_name(tokens, &declaration, rest.end);
    read_to_end(tokens, &declaration, stop, rest.end);
    classify(tokens, &declaration, stop);
    // Its first tokens may come before the line marker that tells where it is.
    declaration.owner = scope.enclosing_class == NO_CLASS
                            ? owner_at(reader, scope, declaration.span.end - 1)
                            : reader->outline.items[scope.enclosing_class].owner;
    declaration.is_runtime_function = declares_runtime_function(reader, scope, &declaration);
    if (declaration.kind == DECLARES_CLASS && declaration.name && scope.enclosing_class == NO_CLASS)
        declaration.name->names_class = true;
    if (declaration.kind == DECLARES_FUNCTION && declaration.name && scope.enclosing_class == NO_CLASS)
        declaration.is_overload = !map_add(
            &reader->functions, string_printf(tokens->arena, "%s %s", scope.path, declaration.name->text));
    return declaration;
}

// The brace of a namespace or of `extern "C"` that starts here, else rest.end.
static size_t scope_brace(const Tokens *tokens, Span rest) {
    const size_t first = rest.first + token_is(tokens, rest.first, "inline");
    if (token_is(tokens, first, "extern") && token_is(tokens, first + 2, "{") &&
        *token_word(tokens, first + 1)->text == '"')
        return first + 2;
    const size_t stop = token_is(tokens, first, "namespace") ? tokens_find(tokens, rest, "{ ;") : rest.end;
    return token_is(tokens, stop, "{") ? stop : rest.end;
}

static void read_scope(Reader *reader, Scope scope, Span rest) {
    const Tokens *tokens = reader->tokens;
    while (rest.first < rest.end && scope.depth < MAX_SCOPE_DEPTH) {
        const size_t brace = scope_brace(tokens, rest);
        Scope inner = scope;
        inner.depth++;
        if (brace < rest.end) {
            const size_t name = tokens_find(tokens, (Span){rest.first, brace}, "namespace") + 1;
            if (name < brace)
                inner.path =
                    string_printf(tokens->arena, "%s %s", scope.path, token_word(tokens, name)->text);
            if (token_is(tokens, brace - 2, "extern"))
                inner.in_extern_c = token_is(tokens, brace - 1, "\"C\"");
            inner.in_cub_or_thrust |= tokens_mention(tokens, (Span){rest.first, brace}, "cub thrust");
            read_scope(reader, inner, (Span){brace + 1, token_partner(tokens, brace)});
            rest.first = token_after(tokens, brace);
        } else if (*token_word(tokens, rest.first)->text == '#' ||
                   token_in(tokens, rest.first, "; : public protected private")) {
            rest.first++;
        } else {
            const Declaration declaration = read_declaration(reader, scope, rest);
            inner.enclosing_class = reader->outline.count;
            PUSH(tokens->arena, &reader->outline, declaration);
            if (declaration.kind == DECLARES_CLASS && declaration.body.end)
                read_scope(reader, inner, (Span){declaration.body.first + 1, declaration.body.end - 1});
            rest.first = declaration.span.end;
        }
    }
}

Outline outline_read(Tokens *tokens) {
    Reader reader = {.tokens = tokens,
                     .functions = {.arena = tokens->arena},
                     .toolkit_folder = find_toolkit_folder(tokens)};
    read_scope(&reader, (Scope){.path = "", .enclosing_class = NO_CLASS}, (Span){0, tokens->list.count});
    return reader.outline;
}
