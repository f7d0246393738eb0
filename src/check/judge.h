// What every file of check/ shares: the modules to judge, and the state of one run over them.
// module_check.h is the way in.
#pragma once

#include "check/policy.h"
#include "formula/memo.h"
#include "results/finding.h"

// Fills in `estimate`, a copy of the PTX image, with the kernels that ptxas makes of it for the target.
// With a target of 0, or on failure, the kernels get names, a caveat and no figures.
typedef void (*Estimator)(const void *context, uint32_t target, Image *estimate);

typedef struct {
    Module module; // estimates are added to it
    const Policy *policy;
    LaunchIndex launches; // those that are not the manifest's
} ModuleToJudge;

typedef LIST(ModuleToJudge) ModulesToJudge;

typedef struct {
    Arena *arena;
    Results *results;
    Error *error;
    bool in_compile;
    Estimator estimate;
    const void *estimator_context;
    bool is_for_own_gpu;             // the compile has -arch=native
    LIST(struct ManifestUse *) uses; // stale.h; no verdict depends on them
    Memo memo;
    Map covered_targets;   // the names of those for which some module has code, or may have
    Map reported_launches; // by place
    Map input_uses;        // those that the results have
    SourceIndex sources;   // these two are unused_kernel.c's
    Map stray_templates;
} Judge;

static inline void judge_add(const Judge *judge, const Policy *policy, Details details) {
    finding_add(judge->arena, judge->results, &policy->enforcement, details);
}

// Records that some code runs on the target, or may.
static inline void judge_note_code(Judge *judge, const char *target) {
    judge->covered_targets.arena = judge->arena;
    map_add(&judge->covered_targets, target);
}
