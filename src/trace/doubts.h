// Finds a launch's doubts: of all that doubt_log.h has noted, what bears on its own figures. launch/doubts.h
// says what a doubt is.
#pragma once

#include "launch/formulas.h"
#include "trace/launch_call.h"

// For a launch whose condition and assumptions are in `figures`. False if there are too many to list.
bool doubts_for(Tracer *tracer, const LaunchCall *call, Formula kernel, const Formula figures[FIGURE_COUNT],
                Doubts *doubts);
