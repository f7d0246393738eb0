// Does to a small source what nvcc's front end would, with the host compiler alone and in a few hundredths of
// a second. tests/cli/inference.bats checks the same path with the real nvcc.
#pragma once

#include "infer/side_compile.h"

// Fills in the host code and the stub from side->source, with the compiler and flags in side->front_end.
// `files` gets the path of each file that went into them.
bool nvcc_stand_in(SideCompile *side, Strings *files);
