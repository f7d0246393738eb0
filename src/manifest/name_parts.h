// A kernel's name in the form that patterns are matched against.
#pragma once

#include "util/arena.h"

typedef struct {
    const char *symbol;
    const char *full; // ns::Outer<3>::k<float,32>
    const char *last; // k<float,32>
    const char *bare; // ns::Outer::k
    const char *base; // k
} NameParts;

NameParts name_parts_of(Arena *arena, const char *name, const char *symbol);

// Drops what does not matter in a name: spaces, literal suffixes, casts and anonymous namespaces.
// true and false become 1 and 0.
const char *name_normalise(Arena *arena, const char *name);
// The end of the template argument that starts here: its comma, the list's '>', or the end of the name.
const char *name_argument_end(const char *at);
// What follows the argument list whose '<' is here.
const char *name_skip_arguments(const char *at);
// One bit for each pair of neighbouring letters in the name, folded to 64: a quick test of what it cannot
// hold.
uint64_t name_signature(const char *name);
