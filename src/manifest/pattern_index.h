// Narrows many patterns to the few that could match a kernel.
#pragma once

#include "manifest/pattern.h"
#include "util/map.h"

typedef LIST(size_t) Positions;

typedef struct {
    size_t position;
    uint64_t signature;
} WildPattern;

typedef LIST(WildPattern) WildPatterns;

// Patterns that start with the same tokens share nodes, so a name is compared with each start once.
typedef struct TokenNode {
    char token;
    struct TokenNode *first_child;
    struct TokenNode *next_sibling;
    Positions patterns; // those that end here, or go on with a star
} TokenNode;

// Start it as `PatternIndex index = {.by_word.arena = arena}`.
typedef struct {
    Map by_word;           // a base name or a symbol -> Positions, for patterns that the nodes cannot narrow
    TokenNode roots[2][2]; // by whether the pattern has a scope, and has arguments
    Map by_fragment;       // a few letters that the name must hold -> WildPatterns
    WildPatterns wild;     // those with too few letters in a row
    size_t count;
} PatternIndex;

// Patterns are numbered in the order that they are added.
void pattern_index_add(PatternIndex *index, const Pattern *pattern);
// The positions of the candidates, in order.
Positions pattern_index_find(Arena *arena, const PatternIndex *index, const NameParts *parts);
