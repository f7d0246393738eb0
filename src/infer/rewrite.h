// Turns the host code that nvcc generates into a program whose assembly lists the launches
// (assembly.h).
#pragma once

#include "util/bytes.h"
#include "util/error.h"

typedef LIST(Place) Places;

typedef enum {
    REWRITE_FULL_FOR_GCC, // also drops unused code, forces inlining and splits choices
    REWRITE_FULL_FOR_CLANG,
    REWRITE_PLAIN, // only what is needed, for code that does not compile after the full rewrite
} RewriteDepth;

typedef struct {
    const char *code; // C++ for the host compiler; NULL if the user's code has no launch
    Places sites;     // by the numbers that the assembly gives them, with paths as the host code spells them
} ProbeProgram;

// `host_code` is the text of X.cudafe1.cpp, and `stub` that of X.cudafe1.stub.c.
bool infer_rewrite(Arena *arena, Bytes host_code, Bytes stub, RewriteDepth depth, ProbeProgram *program,
                   Error *error);
