// Runs the side compile that reads a source's launches. The real compile never depends on it.
#pragma once

#include "launch/launch.h"
#include "nvcc/compiler.h"
#include "nvcc/invocation.h"

typedef struct Inference Inference;

// Call before the compile. Adds to `options` what nvcc needs to leave its host code behind, where that is
// safe.
Inference *inference_begin(Arena *arena, const Compiler *compiler, const Invocation *invocation,
                           Strings *options);
// Call after the compile, for one of its CUDA inputs. Gives its launches, with absolute paths in their
// places.
bool inference_read(Inference *inference, const char *source, Launches *launches, Error *error);
// Removes every file that inference made.
void inference_end(Inference *inference);
