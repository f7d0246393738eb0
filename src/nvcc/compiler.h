// Finding the real nvcc, and the tools beside it.
#pragma once

#include "util/process.h"

typedef struct {
    const char *nvcc;      // absolute, and not a link: nvcc finds its own files from there
    Strings cache;         // the ccache or sccache to run it through, with its settings; may be empty
    const char *origin;    // how it was found, for `doctor`
    Variables environment; // what the guard sets for it
} Compiler;

// `named` is the user's choice, a name or a path, or NULL to search.
bool compiler_find(Arena *arena, const char *named, Compiler *compiler, Error *error);
// nvcc with no arguments yet, perhaps after its cache.
Command compiler_command(Arena *arena, const Compiler *compiler, bool through_cache);
// The toolkit's ptxas, or NULL.
const char *compiler_find_ptxas(Arena *arena, const Compiler *compiler);
// A name on PATH, or a path, that is an executable file; else NULL.
const char *program_find(Arena *arena, const char *name);
// Whether the path leads to this very program.
bool program_is_guard(Arena *arena, const char *path);
// Whether the path's name is ccache or sccache.
bool program_is_cache(const char *path);
