// With NVCC_GUARD_DUMP set to a folder, each stage of inference leaves a file there, named after the source.
#pragma once

#include "launch/launch.h"
#include "util/bytes.h"

// Neither fails: a dump that cannot be written is left out.
void dump_file(Arena *arena, const char *source, const char *extension, Bytes contents);
void dump_launches(Arena *arena, const char *source, Launches launches);
