// A line of the source, to show with a message. It is given only if the file is as it was when it was
// compiled.
#pragma once

#include "results/results.h"

// Printable, with no tabs, and cut to a width that can be read. The launch is `marked`.
typedef struct {
    const char *before;
    const char *marked; // NULL if there is no line to show
    const char *after;
} Excerpt;

typedef struct {
    Arena *arena;
    Map files;
} Excerpts;

Excerpts excerpts_of(Arena *arena, const Results *results);
Excerpt excerpt_at(Excerpts *excerpts, Place place);
// The numbered line and a line of carets, as a compiler prints them, or neither. `width` is 0 if any will do.
Strings excerpt_lines(Excerpts *excerpts, Place place, size_t width);
