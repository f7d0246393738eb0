// The steps by which nvcc turns one CUDA source into host code, as its -dryrun lists them.
#ifndef INFER_FRONT_END_H
#define INFER_FRONT_END_H

#include "nvcc/dry_run.h"
#include "nvcc/invocation.h"

// Each step is an argument vector. None writes outside the folder that was given to front_end_dry_run.
typedef struct {

    Strings host_preprocess;
    Strings write_host_code; // cudafe++
    Strings device_preprocess;
    Strings write_stub;    // cicc, for the architecture whose stub the host code includes
    Strings host_compiler; // the program, and those of the user's options that bear on what the code means
    const char *host_code_path;
    const char *stub_path;
    bool host_is_clang;
} FrontEnd;

// Whether --keep and a --keep-dir can be added, and then leave every source's host code and change no more.
bool front_end_can_keep(Arena *arena, const Invocation *invocation);
// The command that lists the steps for one source. It repeats the options of NVCC_PREPEND_FLAGS and
// NVCC_APPEND_FLAGS, so run it without them.
Strings front_end_dry_run(Arena *arena, const char *nvcc, const Invocation *invocation, const char *source,
                          const char *folder);
bool front_end_parse(Arena *arena, Steps steps, FrontEnd *front_end, Error *error);

#endif
