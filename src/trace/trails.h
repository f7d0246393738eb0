// Gathers each launch's Trail as the program runs.
#pragma once
#include "launch/formulas.h"
#include "trace/tracer.h"

struct Trails *trails_new(Arena *arena);
// The calls that are running, for a launch at this site.
const Trail *trails_route_to(Tracer *tracer, Formula site);
// Takes what an instruction has computed, so that the line of each comparison and each minimum is known.
void trails_note_result(Tracer *tracer, Formula result);
// A copy in `arena` that also has the lines that cap these figures, on the current path. NULL if it would be
// empty.
const Trail *trails_finish(Tracer *tracer, Arena *arena, const Trail *routes,
                           const Formula figures[FIGURE_COUNT]);
