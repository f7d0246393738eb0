// The files that a compile writes, and taking them back.
#pragma once

#include <sys/stat.h>

#include "nvcc/invocation.h"

// A file as it was before the compile.
typedef struct {
    const char *path;
    struct stat before; // zeroed if it was absent
} Watched;

typedef struct {
    Watched file;
    Strings sources; // the CUDA and PTX inputs that go into it
    LIST(Watched) depfiles;
    struct timespec written; // its true date while it is held, else 0
} Output;

typedef LIST(Output) Outputs;

// The outputs that can hold device code which this command generates. Call it before the compile.
Outputs outputs_predict(Arena *arena, const Invocation *invocation);
// Whether it is now a regular file that the compile wrote.
bool watched_was_written(const Watched *file);
// Until it is released, what the compile wrote looks out of date.
void output_hold(Output *output);
void output_release(const Output *output);
// Removes the output, if the compile wrote it.
void output_discard(Arena *arena, const Output *output);
// For a compile that never ran: makes an earlier output look out of date, and keeps its contents.
void output_backdate(const Output *output, const Invocation *invocation);
