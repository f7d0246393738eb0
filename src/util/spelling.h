// Finding the word that a typing mistake was meant to be.
#pragma once

#include "util/arena.h"

// Edits between two strings, ignoring case; a swap of neighbours is one. Anything over `limit` is limit + 1.
size_t spelling_distance(const char *a, const char *b, size_t limit);

// Offer it each candidate, and read `best`. Start it as `Nearest nearest = {.word = word}`.
typedef struct {
    const char *word;
    const char *best;
    size_t distance;
} Nearest;

// True if the candidate is the best so far.
bool nearest_offer(Nearest *nearest, const char *candidate);
