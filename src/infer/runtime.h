// The functions of CUDA's runtime and driver: which headers declare them, and what each does with a kernel.
#pragma once

#include "ir/program.h"

enum {
    TAKES_HANDLE = 1,         // it takes no kernel's address, but a CUfunction or the like
    GIVES_OWN_HANDLE = 2,     // the handle may be that of a kernel in this file
    GIVES_FOREIGN_HANDLE = 4, // the handle is from a module that was loaded at run time
    READS_NODE = 8,           // it tells which kernel a graph's node has
    UPDATES_NODE = 16,
    SETS_ATTRIBUTE = 32,
    IS_CHEVRONS = 64,
    OF_LIBCUDACXX = 128, // libcu++ calls the driver through it, and by a pointer
    CAPTURES = 256,      // from here on, a stream's launches become a graph's nodes
};

typedef struct {
    const char *name;
    RuntimeKind kind;
    uint32_t traits;
    const char *probe; // the function of probe.hpp that takes its place, or NULL
} RuntimeFunction;

// NULL for a function that takes no kernel and has no stand-in. A suffix such as _v2 or _ptsz is passed over.
const RuntimeFunction *runtime_function(const char *name);

// These take a path from the toolkit's include folder. That folder may be /usr/include or a conda prefix, and
// hold other libraries too.
bool runtime_is_declared_in(const char *header);
// The same headers, and those of the libraries that come with nvcc.
bool toolkit_has_header(const char *header);
