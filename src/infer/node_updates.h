// What an update of a graph's kernel node takes over from the node, which the tracer does not follow.
#pragma once

#include "trace/trace.h"

// Adds an unchecked launch of each kernel for which that may matter. `traits` are those of all the runtime's
// functions that the file calls.
void node_updates_doubt(Arena *arena, Places updates, uint32_t traits, Launches *launches);
