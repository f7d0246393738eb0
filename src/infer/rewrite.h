// Turns the host code that nvcc generates into a program that tells the tracer of its launches (probe.hpp).
#pragma once

#include "trace/trace.h"

enum {
    REWRITE_WHOLE = 0,
    REWRITE_PRUNED = 1,  // leave out the code that is not used
    REWRITE_LAYOUTS = 2, // add what GCC does not tell of structures
};
typedef uint32_t RewriteOptions;

typedef struct {
    const char *code;  // C++ for the host compiler; NULL if the user's code has no launch
    Places sites;      // with paths as the host code spells them
    SourceMap map; // the same, but for its sites
    SourceFacts facts;
} ProbeProgram;

// `host_code` is the text of X.cudafe1.cpp, and `stub` that of X.cudafe1.stub.c.
bool infer_rewrite(Arena *arena, Bytes host_code, Bytes stub, RewriteOptions options, ProbeProgram *program,
                   Error *error);
