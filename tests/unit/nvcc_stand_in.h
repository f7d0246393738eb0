// Does to a small source what nvcc's front end would, with the host compiler alone and in a few hundredths of
// a second. tests/cli/inference.bats checks the same path with the real nvcc.
#pragma once

#include "infer/side_compile.h"

// Fills in the host code and the stub from side->source, with the compiler and flags in side->front_end.

bool nvcc_stand_in(SideCompile *side);
// The same with the nvcc on PATH, which shows whether the stand-in and its headers are true to it.
bool nvcc_itself(SideCompile *side);
