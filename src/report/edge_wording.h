// Ceilings and floors in words, and their rows in sections. Each text is printable.
#pragma once

#include "report/short_names.h"
#include "results/summary.h"

// "rows <= 524,280".
const char *wording_of_ceiling(Arena *arena, Ceiling ceiling);
// "n >= 256".
const char *wording_of_floor(Arena *arena, Floor floor);
const char *wording_of_edge(Arena *arena, const Edge *edge);
// "'tile<2>' and 3 more".
const char *wording_of_edge_kernels(ShortNames *names, const Edge *row, size_t width);
// "k.cu:7", or "a.cu:9, through gemm.h:480"; NULL if it has no place.
const char *wording_of_edge_place(Arena *arena, const Edge *row);
// "grid.y = (rows + 7) / 8, where rows is x.size(0)"; NULL if it has neither part.
const char *wording_of_edge_formula(Arena *arena, const Edge *row);

// The ceilings, or the floors, that one rule sets.
typedef struct {
    const char *title; // "grid-size ceilings"
    Edges rows;
} EdgeSection;

typedef LIST(EdgeSection) EdgeSections;

// Ceilings before floors, but first of all those with a row that is new or tighter.
EdgeSections edge_sections(Arena *arena, const Summary *summary);
