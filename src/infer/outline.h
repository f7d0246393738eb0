// The declarations of nvcc's host code, found by their brackets and a few keywords. cudafe++ prints C++ so
// regularly that this needs no parser; what is not understood has no name, and is left as it is.
#pragma once

#include "infer/tokens.h"

typedef enum { DECLARES_OTHER, DECLARES_CLASS, DECLARES_FUNCTION, DECLARES_OPERATOR } DeclarationKind;

// Such code can bear on a launch of the program's only by calling the program back.
static inline bool owner_comes_with_compiler(Owner owner) {
    return owner != OWNER_USER && owner != OWNER_LIBRARY;
}

// Their parentheses are not a parameter list.
#define SPECIFIERS_WITH_ARGUMENTS                                                                            \
    "__attribute__ __attribute alignas decltype __decltype __typeof__ __typeof typeof explicit _Pragma"

#define NO_CLASS SIZE_MAX

typedef struct {
    Span span;
    DeclarationKind kind;
    Owner owner;
    Word *name;               // NULL for an operator, and if it is not understood
    Word *member_of;          // the class, for a member that is defined outside it
    size_t specifiers;        // the first token after `template <...>`
    Span arguments;           // a function's parameters, or the arguments for which a class is specialised
    Span body;                // with its braces; empty if there is none
    size_t enclosing_class;   // its index in the outline, or NO_CLASS
    bool is_runtime_function; // a C function of CUDA's runtime or driver
    size_t visible_from;      // no token before this one can name it, but through a template
    bool is_generic;          // it is, or is within, a template that still has parameters
    bool is_prototype;        // a function of its namespace and name is defined, so it is surely no object
    bool is_qualified;        // its name follows a `::`
    bool in_unnamed_namespace;
    bool is_relevant; // relevance.h
    bool is_template;
    bool is_friend;
    bool declares_only_types; // it has no one name, and is an enum or a typedef
    bool is_overload;         // an earlier function of its namespace has its name
} Declaration;

static inline bool declaration_is_function(const Declaration *declaration) {
    return declaration->kind == DECLARES_FUNCTION || declaration->kind == DECLARES_OPERATOR;
}

// nvcc's own functions, through which a kernel's host side launches it.
static inline bool word_names_stub(const Word *word) {
    return word && (string_starts_with(word->text, "__device_stub_") ||
                    string_starts_with(word->text, "__wrapper__device_stub_"));
}

// In the order of the text. A class is followed by its members.
typedef LIST(Declaration) Outline;

Outline outline_read(Tokens *tokens);
// The innermost declaration that holds the token, or NULL.
const Declaration *outline_find(const Outline *outline, size_t token);
// For one that declares only types: whether the token is a name that it brings in.
bool declaration_introduces(const Tokens *tokens, const Declaration *declaration, size_t index);
// All of it, or for a class what comes before its members.
Span declaration_own_tokens(const Declaration *declaration);
// From its specifiers to its body.
Span declaration_head(const Declaration *declaration);
// These two take a function's definition. The second leaves the prototype, or nothing of a member that is
// defined outside its class.
Span declaration_prototype(const Tokens *tokens, const Declaration *declaration);
void declaration_drop_body(Tokens *tokens, const Declaration *declaration);
// GCC refuses to call an always_inline function that has no body.
void declaration_drop_always_inline(Tokens *tokens, const Declaration *declaration);
