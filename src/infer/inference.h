// Runs the side compile that reads a source's launches. The real compile never depends on it.
#pragma once

#include "launch/launch.h"
#include "nvcc/compiler.h"
#include "nvcc/invocation.h"

typedef struct Inference Inference;

// `kept_folder` is where the compile keeps its files; with NULL, the front end is run again.
Inference *inference_begin(Arena *arena, const Compiler *compiler, const Invocation *invocation,
                           const char *kept_folder);
// Call after the compile, for one of its CUDA inputs. Gives its launches, with absolute paths in their
// places. If it fails, it still gives an unchecked launch for each launch in the host code, if it got that
// far.
bool inference_read(Inference *inference, const char *source, Launches *launches, Error *error);
// Removes every file that inference made.
void inference_end(const Inference *inference);
