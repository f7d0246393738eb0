// Which lines of a launch are a library's, and so no place for the user to mend it.
#pragma once
#include "launch/launch.h"
#include "trace/trace.h"

// Sets `in_library` on the map's lines, whose paths are absolute.
void library_lines_find(const char *source, SourceMap *map);
// Then sets it on the launches, and on their callers.
void library_lines_mark(Arena *lasting, const SourceMap *map, Launches launches);
