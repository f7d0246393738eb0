// A manifest and the settings that override it, with every name in them resolved.
#pragma once

#include "gpu/gpu.h"
#include "manifest/manifest.h"
#include "manifest/pattern_index.h"
#include "results/results.h"

typedef enum { INFER_AUTO, INFER_ALWAYS, INFER_NEVER, INFER_COUNT } Infer;
typedef enum { COVERAGE_AT_RISK, COVERAGE_ALL, COVERAGE_COMPLETE, COVERAGE_NONE, COVERAGE_COUNT } Coverage;

extern const char *const infer_names[INFER_COUNT];

// From flags or the environment; NULL where not given.
typedef struct {
    const char *mode;
    const char *targets;
    const char *infer;
} Overrides;

typedef LIST(Gpu) Gpus;

typedef struct {
    Manifest *manifest; // an empty one if the project has none
    Enforcement enforcement;
    Infer infer;
    Coverage coverage;
    Gpus targets;
    bool targets_built; // each kernel's own architectures are targets too

    bool names_targets; // even if only as `built`
    PatternIndex entry_index;
    PatternIndex ignore_index;
} Policy;

// Whether it asks what is proved of every launch, and not only which ones fail.
bool policy_wants_proofs(const Policy *policy);
// `manifest` may be NULL. NULL on failure.
Policy *policy_new(Arena *arena, Manifest *manifest, Overrides overrides, Error *error);
