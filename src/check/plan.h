// What the manifest and the source say about one kernel.
#pragma once

#include "check/judge.h"

typedef struct {
    const Entry *entry;
    Captures captures;
    bool file_is_unknown; // the entry has `file`, and the source's path is not known
} Match;

typedef struct {
    LIST(Match) matches;
    bool ignored;
    bool is_unused;    // unused_kernel.h; the caller sets it
    Origin origin;     // the highest that gives it a launch, on any target
    Launches launches; // those that are not the manifest's, and were read
    Launches lost;     // those of which nothing is known but why
} Plan;

// Whether the kernel is one that the policy leaves alone, wherever it may be defined.
bool plan_ignores(Arena *scratch, const Policy *policy, const char *symbol);
Plan plan_kernel(Arena *scratch, const ModuleToJudge *item, const Kernel *kernel);
