// Internal kernels' symbols hold an id for their source. It changes with the source's path, and in a file
// that exports nothing with the compiler's process, so a rerun of the front end may not give what the compile
// did.
#pragma once

#include "launch/launch.h"
#include "nvcc/invocation.h"

// Respells the launches' symbols as the output of `source` does, wherever that leaves no doubt.
void inference_adopt_ids(Arena *arena, const Invocation *invocation, const char *source, Launches *launches);
