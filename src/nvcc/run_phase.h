// nvcc -run, split in two so that the check can come between the link and the program.
#pragma once

#include "nvcc/compiler.h"
#include "nvcc/invocation.h"

// Becomes the program, with the arguments and environment that nvcc would give it. Returns only on failure.
bool run_phase_start(Arena *arena, const Compiler *compiler, const Invocation *invocation, Error *error);
