// One run of nvcc under the guard. compile.c has the whole job; these are its steps.
#ifndef COMPILE_BUILD_H
#define COMPILE_BUILD_H

#include "check/judge.h"
#include "infer/inference.h"
#include "inputs/estimator.h"
#include "inputs/project.h"
#include "inputs/sidecar.h"
#include "kernel/log.h"
#include "nvcc/outputs.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    Error error;
    Settings settings;
    Compiler compiler;
    Strings words; // nvcc's
    Invocation invocation;
    Outputs outputs;
    Project project;
    Sidecars sidecars; // of the objects that it links
    Inference *inference;
    Log *log;
    bool saw_ptxas;
} Build;

// A module that this build generated, and the policy that it answers to.
typedef struct {
    Module module;
    Policy *policy;
} ModuleToJudge;

typedef struct {
    LIST(ModuleToJudge) modules;
    Policy *policy;      // of the output as a whole
    const char *problem; // why its figures are missing or second best, or NULL
} DeviceCode;

// build_launch.c: reads the command line. It does not return for a command that the guard has no part in.
bool build_prepare(Build *build, Strings words);
// Becomes nvcc, with the user's arguments alone. Returns only on failure.
bool build_hand_over(Build *build);
// Runs nvcc, and gives its status. False if it could not start.
bool build_run(Build *build, int32_t *status, int32_t *signal);

// build_evidence.c: the manifest that governs the output as a whole; NULL on failure.
Policy *build_policy_for(Build *build, const Output *output);
bool build_gather(Build *build, const Output *output, DeviceCode *code);

// build_link.c: adds a module that nvlink made, as one piece for each source that went into it.
bool build_split_linked(Build *build, const Output *output, const Module *linked, DeviceCode *code);

// build_judge.c
bool build_judge(Build *build, const Output *output, Results *results);

// build_records.c: the depfile, OUTPUT.guard and saved results.
void build_extend_depfiles(Build *build, const Output *output, Judge *judge, const Policy *policy);
bool build_record(Build *build, const Output *output, const Results *results);
void build_forget(Build *build, const Output *output);

#endif
