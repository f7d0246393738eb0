// What nvcc's front end makes of one source, and a first reading of it. A NUL follows each text.
#pragma once

#include "infer/sites.h"

typedef struct {
    Bytes code;         // X.cudafe1.cpp
    Bytes stub;         // X.cudafe1.stub.c
    Bytes preprocessed; // X.cpp4.ii, from which the front end made those
} HostCode;

typedef struct {
    Tokens tokens;
    Outline outline;
    Sites sites;
} Reading;

// If it fails, the reading is still as good as could be had.
bool host_code_read(Arena *arena, const HostCode *host_code, Reading *reading, Error *error);
// Whether the file launches a kernel, or names one and so may hand it to code that does.
bool reading_needs_trace(const Reading *reading);
