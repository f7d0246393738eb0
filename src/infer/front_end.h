// The steps by which nvcc turns one CUDA source into host code, as its -dryrun lists them.
#pragma once

#include "nvcc/dry_run.h"
#include "nvcc/invocation.h"

// Each step is an argument vector. None writes outside the folder that was given to front_end_dry_run.
typedef struct {
    Strings host_preprocess;
    Strings write_host_code; // cudafe++
    Strings device_preprocess;
    Strings write_stub;    // cicc, for the architecture whose stub the host code includes
    Strings host_compiler; // the program, and those of the user's options that bear on what the code means
    const char *preprocessed_path;
    const char *host_code_path;
    const char *stub_path;
    bool host_is_clang;
} FrontEnd;

// Whether --keep and a --keep-dir can be added, and then leave every source's host code and change no more.
bool front_end_can_keep(Arena *arena, const Invocation *invocation);
// Adds to nvcc's name what makes it list the steps for one source.
void front_end_dry_run(Arena *arena, const Invocation *invocation, const char *source, const char *folder,
                       Command *command);
bool front_end_parse(Arena *arena, Steps steps, FrontEnd *front_end, Error *error);
