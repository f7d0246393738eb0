// The text of the probe's program, with the source's line for each of its lines.
#pragma once

#include "infer/outline.h"
#include "trace/trace.h"

// `probe` is put in before the token at `position`. The paths are as the host code spells them.
const char *listing_write(const Tokens *tokens, const Outline *outline, size_t position, const char *probe,
                          SourceMap *map);
