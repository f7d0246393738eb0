// A file can launch a kernel that another file defines. The join gives each such launch, and each opt-in, to
// its kernel, by symbol. Add all the launches, then all the kernels, and then ask for each kernel's launches.
#pragma once

#include "check/judge.h"

// A kernel, and where it is.
typedef struct {
    const char *symbol;
    const char *source; // NULL if it is not known
    const char *input;
    int64_t container;
    Basis basis;
    bool is_internal;
    bool is_name_only; // code for link-time optimisation names the kernels that it uses, and need not define
                       // them
    bool is_bare;      // it is in a built file that says nothing of its source
} Definition;

typedef struct {
    Launch launch;
    const Policy *policy; // of the file that makes it
} PendingLaunch;

// Start it with `arena` alone.
typedef struct {
    Arena *arena;
    LIST(PendingLaunch) pending;
    LaunchIndex by_place;
    Map by_symbol; // it has no table if there is nothing to join
    Map read_sources;
} Join;

// For a launch whose kernel is not known, or is not in the file that makes it. Repeats are dropped.
void join_add_launch(Join *join, const Policy *policy, Launch launch);
// The records of what a file sets on kernels; and which sources were read, so that they set nothing else.
void join_add_attributes(Join *join, Launches records);
void join_add_sources(Join *join, Sources sources);
// The launches that saved results, or OUTPUT.guard, have; and the same added, with their records and sources.
Launches launches_without_kernel(Arena *arena, const Results *saved);
void join_add_saved_launches(Join *join, const Policy *policy, const Results *saved);

Definition definition_of_saved(const KernelResult *kernel);
void join_add_kernel(Join *join, Definition definition);
void join_add_module(Join *join, Judge *judge, ModuleToJudge *item, bool is_bare);

// The launches that other files make of this kernel, but for those that are among `known` already.
Launches join_launches_of(Join *join, Definition definition, const Needs *needs, Launches known);
// One of the kernel's own launches, with what other files set on the kernel.
Launch join_attributes(const Join *join, Definition definition, const Needs *needs, Launch launch);
// Gives both to each kernel of the module, and lists the symbols of the kernels that gained a launch.
Strings join_into_module(Join *join, ModuleToJudge *item, bool is_bare);
// For a kernel that has launches from elsewhere, when those of its own file were not read.
Launch join_skipped_launch(Arena *arena, const char *symbol, const char *file);
// Gives one to each of these kernels of the module.
void join_doubt_skipped(Arena *arena, ModuleToJudge *item, Strings symbols);

// Adds the launches that found no kernel to the results.
void join_finish(const Join *join, Judge *judge);
