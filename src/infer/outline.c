// A declaration is read in three steps. read_name goes over its type and name, and stops at the first token
// that is neither. read_to_end finds its `;` or the end of its body. classify tells from the token at which
// read_name stopped what it declares:
//
//     static int  f  ( int n ) { ... }      stops at `(`: a function
//     struct      S  { ... } ;              stops at `{`, after a class key: a class
//     const int   n  = 3 ;                  stops at `=`: something else that has one name
#include "infer/outline.h"

#include "infer/limits.h"
#include "infer/owners.h"

enum { LEAST_TOKENS_A_DECLARATION = 12 }; // on average, in usual code

// The functions of one namespace and name.
typedef struct {
    size_t first_token;
    bool is_declared;
    bool is_defined;
} Overloads;

typedef struct {
    size_t index; // in the outline
    const Overloads *overloads;
} Prototype;

typedef struct {
    Tokens *tokens;
    Outline outline;
    Map namespaces; // by path: a Map of Overloads, by name
    LIST(Prototype) prototypes;
} Reader;

typedef struct {
    size_t depth;
    const char *path; // the names of the namespaces
    Map *functions;
    size_t enclosing_class;
    bool in_cub_or_thrust;
    bool in_extern_c;
    bool in_unnamed_namespace;
} Scope;

// A program may add to their namespaces, or have a folder of that name, but hardly both.
static Owner owner_at(const Tokens *tokens, Scope scope, size_t index) {
    const SourceFile *file = tokens->list.items[index].file;
    return scope.in_cub_or_thrust && (strstr(file->path, "cub/") || strstr(file->path, "thrust/"))
               ? OWNER_CUB_OR_THRUST
               : file->owner;
}

static bool declares_runtime_function(const Tokens *tokens, Scope scope, const Declaration *declaration) {
    const SourceFile *file = tokens->list.items[declaration->span.end - 1].file;
    return declaration->kind == DECLARES_FUNCTION && declaration->name && !declaration->body.end &&
           (scope.in_extern_c || token_is(tokens, declaration->span.first + 1, "\"C\"")) &&
           (file->declares_runtime || (file->owner == OWNER_TOOLKIT && declaration->name->runtime));
}

// One operand of a requires-clause: brackets, a requires-expression, or a name with its scopes.
static size_t skip_constraint(const Tokens *tokens, size_t index) {
    if (token_is(tokens, index, "requires"))
        return token_after(tokens,
                           token_is(tokens, index + 1, "(") ? token_after(tokens, index + 1) : index + 1);
    index = token_after_arguments(tokens, index + token_is(tokens, index, "::"));
    while (token_is(tokens, index, "::") && !token_is(tokens, index - 1, ")"))
        index = token_after_arguments(tokens, index + 1 + token_is(tokens, index + 1, "template"));
    return index;
}

static size_t skip_template_headers(const Tokens *tokens, size_t index) {
    while (token_is(tokens, index, "template") && token_is(tokens, index + 1, "<")) {
        index = token_after_arguments(tokens, index);
        for (const char *joints = "requires"; token_in(tokens, index, joints); joints = "&& ||")
            index = skip_constraint(tokens, index + 1);
    }
    return index;
}

static size_t skip_attributes(const Tokens *tokens, size_t index) {
    for (;;) {
        if (token_in(tokens, index, "__attribute__ __attribute alignas"))
            index = token_after(tokens, index + 1);
        else if (token_is(tokens, index, "[") && token_is(tokens, index + 1, "["))
            index = token_after(tokens, index);
        else
            return index;
    }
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
            declaration->is_qualified = token_is(tokens, i - 1, "::");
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
        // In `int (*f)(int)`, `int (f)(int)` and `typedef int (S::*f)` the name is still to come.
        if (token_in(tokens, stop + 1, "* &") || token_is(tokens, key, "typedef") ||
            token_in(tokens, token_after(tokens, stop), "( ["))
            declaration->name = NULL;
        else if (key == stop || has_class_key)
            declaration->kind = DECLARES_FUNCTION;
    } else if (token_in(tokens, stop, "{ :") && key < stop) {
        // An enumeration, or a class with a declarator after it, declares more than one name.
        if (has_class_key && skip_attributes(tokens, declaration->body.end) + 1 == declaration->span.end &&
            declaration->name != token_word(tokens, key))
            declaration->kind = DECLARES_CLASS;
        else
            declaration->name = NULL;
    } else if (!token_in(tokens, stop, "; = [ {") || tokens_mention(tokens, head, "namespace enum") ||
               tokens_find(tokens, (Span){stop, declaration->span.end}, ",") < declaration->span.end) {
        declaration->name = NULL;
    } else if (has_class_key && token_after_arguments(tokens, skip_attributes(tokens, key + 1)) == stop) {
        declaration->kind = DECLARES_CLASS;
    }
    if (declaration_is_function(declaration))
        declaration->arguments = (Span){stop + 1, token_partner(tokens, stop)};
    else if (!declaration->name)
        declaration->member_of = NULL;
    const bool is_bare_enum = token_is(tokens, key, "enum") && declaration->body.end &&
                              skip_attributes(tokens, declaration->body.end) + 1 == declaration->span.end &&
                              key == head.first && !tokens_mention(tokens, head, "::");
    declaration->declares_only_types = declaration->kind == DECLARES_OTHER && !declaration->name &&
                                       (is_bare_enum || tokens_find(tokens, head, "typedef") < stop);
}

// Finds where it was first declared.
static void look_back(Reader *reader, Scope scope, Declaration *declaration) {
    Word *name = declaration->name;
    declaration->visible_from =
        declaration->member_of ? declaration->member_of->class_at : declaration->span.first;
    if (declaration->kind == DECLARES_CLASS && name && !name->names_class) {
        name->names_class = true;
        name->class_at = declaration->span.first;
    }
    const size_t tag =
        declaration->specifiers + 1 + token_in(reader->tokens, declaration->specifiers + 1, "class struct");
    if (declaration->declares_only_types && token_is(reader->tokens, declaration->specifiers, "enum"))
        reader->tokens->list.items[tag].word->names_enum = token_in(reader->tokens, tag + 1, "{ :");
    if (declaration->kind != DECLARES_FUNCTION || !name)
        return;
    Overloads *overloads = MAP_OBTAIN(scope.functions, name->text, Overloads);
    declaration->is_overload = overloads->is_declared;
    if (!overloads->is_declared)
        *overloads = (Overloads){.first_token = declaration->span.first, .is_declared = true};
    overloads->is_defined |= declaration->body.end == declaration->span.end && !declaration->is_qualified;
    if (!declaration->body.end)
        PUSH(reader->tokens->arena, &reader->prototypes, (Prototype){reader->outline.count, overloads});
    // With a namespace before its name, it may have been declared anywhere.
    if (!declaration->member_of)
        declaration->visible_from = declaration->is_qualified ? 0 : overloads->first_token;
}

static Declaration read_declaration(Reader *reader, Scope scope, Span rest) {
    Tokens *tokens = reader->tokens;
    Declaration declaration = {.span.first = rest.first,
                               .specifiers = skip_template_headers(tokens, rest.first),
                               .enclosing_class = scope.enclosing_class,
                               .in_unnamed_namespace = scope.in_unnamed_namespace};
    declaration.is_template = declaration.specifiers > rest.first;
    declaration.is_generic = declaration.is_template && !token_is(tokens, declaration.specifiers - 2, "<");
    const size_t stop = read_name(tokens, &declaration, rest.end);
    read_to_end(tokens, &declaration, stop, rest.end);
    classify(tokens, &declaration, stop);
    if (scope.enclosing_class != NO_CLASS) {
        const Declaration *enclosing = &reader->outline.items[scope.enclosing_class];
        declaration.owner = enclosing->owner;
        declaration.visible_from = enclosing->visible_from;
        declaration.is_generic |= enclosing->is_generic;
        declaration.is_friend = tokens_mention(tokens, (Span){declaration.specifiers, stop}, "friend");
        return declaration;
    }
    // Its first tokens may come before the line marker that tells where it is.
    declaration.owner = owner_at(tokens, scope, declaration.span.end - 1);
    declaration.is_runtime_function = declares_runtime_function(tokens, scope, &declaration);
    look_back(reader, scope, &declaration);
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
    scope.functions = MAP_OBTAIN(&reader->namespaces, scope.path, Map);
    scope.functions->arena = tokens->arena;
    while (rest.first < rest.end && scope.depth < MAX_SCOPE_DEPTH) {
        const size_t brace = scope_brace(tokens, rest);
        Scope inner = scope;
        inner.depth++;
        if (brace < rest.end) {
            const size_t name = tokens_find(tokens, (Span){rest.first, brace}, "namespace") + 1;
            for (size_t i = name; i < brace; i++)
                reader->tokens->list.items[i].word->names_namespace = true;
            if (name < brace)
                inner.path =
                    string_printf(tokens->arena, "%s %s", scope.path, token_word(tokens, name)->text);
            if (token_is(tokens, brace - 2, "extern"))
                inner.in_extern_c = token_is(tokens, brace - 1, "\"C\"");
            inner.in_unnamed_namespace |=
                name == brace || string_starts_with(token_word(tokens, name)->text, "_GLOBAL__N_");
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
    Reader reader = {.tokens = tokens, .namespaces = {.arena = tokens->arena}};
    // As with the tokens, room that is not used costs nothing.
    reader.outline.capacity = tokens->list.count / LEAST_TOKENS_A_DECLARATION;
    reader.outline.items = NEW(tokens->arena, Declaration, reader.outline.capacity);
    owners_find(tokens);
    read_scope(&reader, (Scope){.path = "", .enclosing_class = NO_CLASS}, (Span){0, tokens->list.count});
    for (size_t i = 0; i < reader.prototypes.count; i++)
        reader.outline.items[reader.prototypes.items[i].index].is_prototype =
            reader.prototypes.items[i].overloads->is_defined;
    return reader.outline;
}

const Declaration *outline_find(const Outline *outline, size_t token) {
    size_t after = 0;
    for (size_t end = outline->count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if (outline->items[middle].span.first <= token)
            after = middle + 1;
        else
            end = middle;
    }
    size_t index = after ? after - 1 : NO_CLASS;
    while (index != NO_CLASS && !span_has(outline->items[index].span, token))
        index = outline->items[index].enclosing_class;
    return index == NO_CLASS ? NULL : &outline->items[index];
}

bool declaration_introduces(const Tokens *tokens, const Declaration *declaration, size_t index) {
    if (!token_word(tokens, index)->is_name)
        return false;
    if (span_has(declaration->body, index))
        return tokens_mention(tokens, declaration_head(declaration), "enum") &&
               token_in(tokens, index - 1, "{ ,") && token_in(tokens, index + 1, "= , } [ __attribute__");
    return token_in(tokens, index + 1, "{ : ; , ) [ ( __attribute__") && !token_is(tokens, index + 2, "*") &&
           !token_in(tokens, index, "enum struct union __attribute__");
}

Span declaration_own_tokens(const Declaration *declaration) {
    return declaration->kind == DECLARES_CLASS && declaration->body.end
               ? (Span){declaration->span.first, declaration->body.first}
               : declaration->span;
}

Span declaration_head(const Declaration *declaration) {
    return (Span){declaration->specifiers,
                  declaration->body.end ? declaration->body.first : declaration->span.end};
}

// A constructor's initialisers go with its body.
Span declaration_prototype(const Tokens *tokens, const Declaration *declaration) {
    return (Span){declaration->span.first,
                  tokens_find(tokens, (Span){declaration->arguments.end + 1, declaration->body.first}, ":")};
}

void declaration_drop_body(Tokens *tokens, const Declaration *declaration) {
    const Span whole = declaration->span;
    tokens_erase(tokens,
                 (Span){declaration->member_of ? whole.first : declaration_prototype(tokens, declaration).end,
                        whole.end});
    tokens->list.items[whole.end - 1].text = ";";
}

void declaration_drop_always_inline(Tokens *tokens, const Declaration *declaration) {
    const Span head = declaration_head(declaration);
    for (size_t i = head.first; i < head.end; i++)
        if (token_in(tokens, i, "always_inline __always_inline__"))
            tokens->list.items[i].text = "unused";
}
