// OUTPUT.guard: what a relocatable compile leaves for the device link.
#pragma once

#include "inputs/unread.h"
#include "nvcc/invocation.h"
#include "util/map.h"

typedef LIST(Results) Sidecars;

bool sidecar_write(Arena *arena, const char *output, Results results, Error *error);
// Adds the file's sidecar, if it has one, with its paths as they now are.
void sidecar_read(Arena *arena, const char *output, Sidecars *sidecars, Unread *unread);
// Adds the sidecars of the members of the archives that a link names, from the folders that built them.
void sidecar_search_archives(Arena *arena, const Invocation *invocation, Sidecars *sidecars, Unread *unread);
