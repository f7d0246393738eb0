// Which lines of a launch are a library's, and so no place for the user to mend it.
#pragma once
#include "launch/launch.h"
#include "trace/trace.h"

// Sets `in_library` on the launches and on their callers. The paths, those of the map too, are absolute.
void library_lines_mark(Arena *lasting, const char *source, const SourceMap *map, Launches launches);
