// Which manifest governs which file. Each is read once.
#pragma once

#include "check/policy.h"

// Start it with its first four members.
typedef struct {
    Arena *arena;
    Error *error;
    const char *named_manifest; // NULL unless the settings name one
    Overrides overrides;
    Map by_manifest;
    Map by_folder;
    LIST(Policy *) policies;
} Project;

// Each gives NULL on failure. A manifest that the settings name stands over any other.
// That of the nearest manifest above the file, else above the working directory. `path` may be NULL.
const Policy *project_policy_near(Project *project, const char *path);
// That of this manifest; with NULL, that of none.
const Policy *project_policy_of(Project *project, const char *manifest);
