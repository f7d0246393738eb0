// Turns the host code that nvcc generates into a program that tells the tracer of its launches (probe.hpp).
#pragma once

#include "infer/host_code.h"
#include "trace/trace.h"

enum {
    REWRITE_WHOLE = 0,
    REWRITE_PRUNED = 1,  // leave out the code that is not used
    REWRITE_LAYOUTS = 2, // add what GCC does not tell of structures
};
typedef uint32_t RewriteOptions;

typedef struct {
    const char *code;    // C++ for the host compiler; NULL if the file neither launches nor names a kernel
    SourceMap map;       // with paths as the host code spells them
    Places node_updates; // those of the sites that update a graph's node
    SourceFacts facts;
    Reading reading;
} ProbeProgram;

// It fails if pruning may have lost a launch. REWRITE_WHOLE may then still do.
bool infer_rewrite(Arena *arena, const HostCode *host_code, RewriteOptions options, ProbeProgram *program,
                   Error *error);
