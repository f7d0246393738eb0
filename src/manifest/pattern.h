// A manifest's kernel name, with its wildcards and captures.
#pragma once

#include "manifest/name_parts.h"
#include "util/error.h"

enum { TOKEN_STAR = 1, TOKEN_SKIP, TOKEN_CAPTURE, TOKEN_REST };

typedef struct {
    const char *name;
    const char *text;
} Capture;

typedef LIST(Capture) Captures;

typedef struct {
    const char *typed;
    NameParts parts;    // of the pattern itself
    const char *tokens; // `parts.full`, with each wildcard as one control character
    Captures captures;  // names only
    bool has_scope;
    bool has_arguments;
    bool is_symbol;
} Pattern;

bool pattern_parse(Arena *arena, const char *text, Place place, Pattern *pattern, Error *error);
// Takes at most the product of the two lengths. `captures` may be NULL.
bool pattern_match(Arena *arena, const Pattern *pattern, const NameParts *parts, Captures *captures);
// Matches one token other than a star, or the NUL after the last. NULL if it fails; else what is left of the
// name.
const char *pattern_step(char token, const char *name);
