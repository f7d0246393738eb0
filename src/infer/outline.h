// The declarations of nvcc's host code, found by their brackets and a few keywords. cudafe++ prints C++ so
// regularly that this needs no parser; what is not understood has no name, and is left as it is.
#pragma once

#include "infer/tokens.h"

typedef enum { DECLARES_OTHER, DECLARES_CLASS, DECLARES_FUNCTION, DECLARES_OPERATOR } DeclarationKind;

typedef enum {
    OWNER_USER,
    OWNER_SYSTEM,        // a system header
    OWNER_TOOLKIT,       // CUDA's own headers
    OWNER_CUB_OR_THRUST, // wherever their headers are
} Owner;

static inline bool owner_is_nvidia(Owner owner) {
    return owner == OWNER_TOOLKIT || owner == OWNER_CUB_OR_THRUST;
}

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
    bool is_template;
    bool is_overload; // an earlier function of its namespace has its name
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
