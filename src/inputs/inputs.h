// Reads what `check` and `init` are given: built files, logs, saved results, and folders of them.
#pragma once

#include "inputs/unread.h"
#include "kernel/load.h"
#include "kernel/log.h"
#include "util/map.h"

typedef struct {
    const char *path;
    const Results *sidecar; // NULL unless it has an OUTPUT.guard
    const Results *saved;   // NULL unless it is saved results
    size_t first_module;
    size_t end_module;
} InputFile;

// Start it with its first four members.
typedef struct {
    Arena *arena;
    Error *error;
    uint32_t assumed_arch; // for nvlink's lines in a log, or 0
    Progress progress;
    LIST(InputFile) files;
    Modules modules;
    Unread unread;
    Map seen;
} Inputs;

bool inputs_read(Inputs *inputs, Strings paths);
// A file of results, or a folder of them, sorted.
bool inputs_read_baseline(Arena *arena, const char *path, Results *baseline, Error *error);
// A file, or - for stdin, as a finished log.
Log *inputs_read_log(Arena *arena, const char *path, uint32_t assumed_arch, Error *error);
