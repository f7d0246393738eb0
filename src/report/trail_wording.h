// The other lines that bear on a launch, as notes.
#pragma once

#include "launch/launch.h"

// "a.cu:4". It is printable.
const char *wording_of_place(Arena *arena, Place place);
// For a message at launch_lead: the library's own line, and the calls that lead there, from the innermost.
Strings wording_of_callers(Arena *arena, const Launch *launch);
// "the block is capped at a.cu:3", for each cap on this set of FigureGroup.
Strings wording_of_caps(Arena *arena, const Launch *launch, uint32_t groups);
