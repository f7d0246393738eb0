// GCC's dump has no sizes, so where it moves a structure as so many bytes, nothing says which fields those
// are. That is so for memset and memcpy, and for an assignment to a member that has padding at its end.
#pragma once

#include "infer/outline.h"

// Rewrites the surviving ones after the probe, so that the dump does say.
void whole_objects_mark(Tokens *tokens, const Outline *outline, size_t probe_position);
