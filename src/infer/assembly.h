// Reads the launches out of the assembly of a ProbeProgram.
#pragma once

#include "infer/rewrite.h"
#include "launch/launch.h"

// Adds each distinct launch, with its kernel's opt-ins, in order of file, line, symbol and figures.
void infer_read_assembly(Arena *arena, Bytes assembly, const Places *sites, Launches *launches);
