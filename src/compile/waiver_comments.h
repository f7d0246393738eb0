// Finds the comments `// nvcc-guard: ignore[RULE, ...] reason` in a source's own text, since the preprocessor
// drops them.
#pragma once
#include "results/results.h"
#include "util/bytes.h"

// Adds the broken ones too, each with its problem. It leaves `covers_next_line` for the caller to set.
void waiver_comments_find(Arena *arena, Bytes text, const char *path, Waivers *waivers);
