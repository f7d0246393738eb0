// Finds a launch's doubts. launch/doubts.h says what one is. As the program runs, the other parts of the
// tracer note here what they cannot follow, and each launch then picks what bears on its own figures.
#pragma once

#include "launch/formulas.h"
#include "trace/launch_call.h"

struct DoubtLog *doubts_new(Arena *arena);
// How many calls and checks have been noted, in all roots.
size_t doubts_so_far(const Tracer *tracer);

// The lost value, or the result of a call, was computed from `source`. A leaf may have several.
void doubts_note_source(Tracer *tracer, Formula leaf, Formula source);
// A call that is not followed, on the current path. The callee may be NULL.
void doubts_note_call(Tracer *tracer, const Symbol *callee, FormulaList arguments);
// The program stops on this path unless the test holds.
void doubts_note_check(Tracer *tracer, Condition guard, Formula holds);
// The input is of an enum, or NULL.
void doubts_note_enum(Tracer *tracer, Formula input, const EnumUse *use);
// The input is what the standard library tells of an object that the file itself filled.
void doubts_note_own(Tracer *tracer, Formula input);

// For a launch whose condition and assumptions are in `figures`. False if there are too many to list.
bool doubts_for(Tracer *tracer, const LaunchCall *call, Formula kernel, const Formula figures[FIGURE_COUNT],
                Doubts *doubts);
