// One run of nvcc under the guard. cli/compile.c starts it, and pipeline.c takes each output to its verdict.
#pragma once

#include "check/judge.h"
#include "compile/early_reading.h"
#include "infer/inference.h"
#include "inputs/estimator.h"
#include "inputs/project.h"
#include "inputs/sidecar.h"
#include "kernel/log.h"
#include "nvcc/outputs.h"
#include "util/text.h"

#include <time.h>

// Start it with the members down to `words`.
typedef struct {
    Arena *arena;
    Error error;
    Project project;
    const char *named_nvcc; // these two are NULL unless set
    const char *save_folder;
    Strings words; // nvcc's, perhaps after a cache's or a compiler's name
    Compiler compiler;
    Invocation invocation;
    Outputs outputs;
    Sidecars sidecars;       // of the objects that it links
    Unread unread;           // the sidecars that are damaged
    const char *kept_folder; // holds nvcc's intermediate files, or NULL
    Inference *inference;
    EarlyReading *early;
    struct timespec started; // when nvcc was
    Log *log;
    bool saw_ptxas;
} Build;

// What this build generated for one output.
typedef struct {
    ModulesToJudge modules;
    const Policy *policy; // of the output as a whole
    const char *problem;  // why its figures are missing or second best, or NULL
} DeviceCode;

// launcher.c: takes a cache and a compiler off the words. False if they name any other program.
bool build_take_launcher(Build *build);
// Adds a warning if that program compiles CUDA. False for a mistake in the manifest.
bool build_warn_of_foreign(Build *build, Results *results);
// Whether the guard is off for this compile, whatever the manifest says.
bool build_is_exempt(const Build *build, const char *source);

// start.c: reads the command line and the manifests. It becomes nvcc for a command that the guard has no part
// in.
bool build_prepare(Build *build);
// Runs nvcc, gives its status, and holds its outputs. False if it could not start.
bool build_run(Build *build, int32_t *status, int32_t *signal);
void build_clean_up(Build *build);

// pipeline.c: the results are worded and sorted. False if the guard could not do its job.
bool build_guard_output(Build *build, const Output *output, Results *results);

// gather.c: the manifest that governs the output as a whole; NULL on failure.
const Policy *build_policy_for(Build *build, const Output *output);
bool build_gather(Build *build, const Output *output, DeviceCode *code);
// The kernels that one source of a compile and device link has. False if nvcc kept nothing that shows them.
bool build_kept_kernels(Build *build, const char *source, Map *seen, Strings *symbols);

// device_link.c: adds a module that nvlink made, split by the sources that went into it.
bool build_split_linked(Build *build, const Output *output, const Module *linked, DeviceCode *code);

// launches.c: gives each module the launches of its kernels, from linked objects' records and from the
// sources that are worth reading.
void build_find_launches(Build *build, const Output *output, Judge *judge, DeviceCode *code);

// interest.c: whether a source's launches are read.
typedef enum {
    INTEREST_NONE,
    INTEREST_UNASKED, // `auto` reads it only to find failures
    INTEREST_ASKED,   // a setting, or a kernel that is at risk, asks for its launches
} Interest;

Interest build_interest_in(Judge *judge, const char *source, const Policy *policy, DeviceCode *code);
// Whether the output is an object that calls on the runtime to launch a kernel or to set an attribute.
bool build_object_launches(const Build *build, const Output *output);

// source_files.c: the stamps of the files that the launches name, with absolute paths.
FileStamps build_stamp_files(const Build *build, Launches launches);
// Adds to the results those stamps, and the waivers in those files and in the source, with paths for reports.
void build_note_files(const Build *build, const char *source, Launches launches, Results *results);

// launch_paths.c: copies of the launches, with every path in them changed.
typedef const char *(*PathChange)(Arena *arena, const char *path);
Launches launches_with_paths(Arena *arena, Launches launches, PathChange change);
// Every path in them, once.
Strings launches_paths(Arena *arena, Launches launches);

// stored_launches.c: the key is NULL unless the source went through a cache, into an object.
const char *build_store_key(Build *build, const Output *output, const char *source);
bool build_recall_launches(Build *build, const char *key, Launches *launches);
void build_store_launches(const Build *build, const char *key, Launches launches);

// records.c: the depfile, OUTPUT.guard and saved results.
void build_extend_depfiles(Build *build, const Output *output, Judge *judge, const Policy *policy);
void build_write_sidecar(Build *build, const Output *output, Judge *judge, const Policy *policy);
bool build_save(Build *build, const Output *output, const Results *results);
void build_forget(Build *build, const Output *output);
