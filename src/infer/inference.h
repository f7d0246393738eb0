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
// The same while nvcc is still at work, once it has kept the source's host code. It then starts none of
// nvcc's steps, since they would write over the compile's own files.
bool inference_read_early(Inference *inference, const char *source, Launches *launches);

typedef enum { GLANCE_NOT_KEPT, GLANCE_NO_LAUNCH, GLANCE_MAY_LAUNCH } GlanceResult;

// Looks at what the compile has kept of the source, and runs nothing.
GlanceResult inference_glance(Inference *inference, const char *source);
// Removes every file that inference made.
void inference_end(const Inference *inference);
