// The side compile of one source: its host code is rewritten, lowered by the host compiler, and traced.
// Nothing here runs nvcc, so tests/trace can give it host code of its own.
#pragma once

#include "infer/front_end.h"
#include "infer/rewrite.h"

typedef struct {
    Arena *arena;       // freed when it ends
    Arena *lasting;     // for the launches
    const char *folder; // where it may write
    const char *source;
    Variables environment;
    FrontEnd front_end;
    HostCode host_code;
    Error *error; // why the last call failed
} SideCompile;

// Runs the command with `options` after it, which are separated by spaces. `output` may be NULL.
bool side_compile_run(SideCompile *side, Strings command, const char *options, Text *output);
bool side_compile_read(SideCompile *side, const char *path, Bytes *code);
// Leaves `launches` as it was if the host code has none, or if this fails.
bool side_compile_trace(SideCompile *side, RewriteOptions options, Launches *launches);
// For when that has failed: gives an unchecked launch for each launch in as much of the host code as was had.
Launches side_compile_unread(SideCompile *side);
