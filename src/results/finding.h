// What was found, as data, and recording it under the severities in force. report/wording.c has the words.
#pragma once

#include "gpu/advice.h"
#include "manifest/manifest.h"
#include "results/results.h"

typedef enum {
    // Of a launch.
    FOUND_PROBLEM,
    FOUND_NEAR_REGISTERS,
    FOUND_NEAR_LIMIT,
    FOUND_NOT_BUILT,
    FOUND_NOT_IN_IMAGE,
    FOUND_DISPUTED_IMAGE,
    FOUND_HIDDEN_PTX,
    FOUND_NO_BLOCK,
    FOUND_NO_GRID,
    FOUND_NO_BOUNDS,
    FOUND_BOUNDS_NOT_IN_LOG,
    FOUND_LARGER_IN_SOURCE,
    FOUND_REPLACED_LOCAL,
    FOUND_UNMATCHED_FIGURE,
    FOUND_LOW_OCCUPANCY,
    FOUND_CEILING,
    FOUND_FLOOR,
    FOUND_FACT_UNKNOWN,
    FOUND_INCOMPLETE,
    FOUND_UNKNOWN_KERNEL,
    FOUND_UNFOLLOWED_LAUNCH,
    FOUND_LOST_LAUNCH,
    FOUND_NO_KERNEL,
    FOUND_NOT_PORTABLE,
    // Of a kernel.
    FOUND_OVER_BUDGET,
    FOUND_BUDGET_UNKNOWN,
    FOUND_FIGURE_UNKNOWN,
    FOUND_OCCUPANCY_UNKNOWN,
    FOUND_PATH_UNKNOWN,
    FOUND_NO_FIGURES,
    FOUND_INTERLEAVED_LOG,
    FOUND_AT_RISK,
    FOUND_UNCOVERED,
    FOUND_NEVER_SEEN,
    FOUND_AWAITS_LINK,
    FOUND_REGRESSION,
    // Of a file, a target or a build.
    FOUND_MANY_AT_RISK,
    FOUND_STALE_ENTRY,
    FOUND_STALE_INPUT,
    FOUND_BROKEN_WAIVER,
    FOUND_UNUSED_WAIVER,
    FOUND_NO_FORMULAS,
    FOUND_UNKNOWN_ARCH,
    FOUND_NO_CODE,
    FOUND_NOTHING_RUNS,
    FOUND_UNREADABLE_IMAGE,
    FOUND_UNREADABLE_OUTPUT,
    FOUND_ONLY_LOGGED,
    FOUND_INFERENCE_FAILED,
    FOUND_BEHIND_CCACHE,
    FOUND_BEHIND_CACHE,
    FOUND_DEPFILE_UNCHANGED,
    FOUND_FOREIGN_COMPILER,
    FOUND_DAMAGED_SIDECAR,
    FOUND_UNWRITTEN_SIDECAR,
    FOUND_UNREAD_FILE,
    FOUND_COUNT
} FindingKind;

typedef enum {
    WEIGHT_USUAL,   // the manifest's severity, else the rule's
    WEIGHT_LIGHT,   // the manifest's severity, else a warning
    WEIGHT_HEAVY,   // the manifest's severity, else an error
    WEIGHT_WARNING, // a warning, unless the manifest turns the rule off
    WEIGHT_ADVICE,  // the manifest's severity, else a warning that strict mode lets pass
} Weight;

// Each kind sets the members that its wording names.
typedef struct Details {
    RuleId rule;
    FindingKind kind;
    Weight weight;
    bool in_compile;
    bool has_manifest;
    bool is_required;  // under `coverage: complete` no failure is a mere warning
    bool is_confirmed; // the source's launch fails within the inputs that the manifest states
    Place place;       // if it has none, the launch's, else the kernel's file
    const KernelResult *kernel;
    const LaunchResult *launch;
    const Gpu *gpu;
    const char *name;    // of a file or a program, or of the kernel nearest to an entry
    const char *text;    // why a reader or a tool failed
    Problem problem;     // the cause, and a figure beside its limit
    int64_t comfortable; // the figure that would leave the headroom
    double fraction;
    LimitKind limit_kind;
    Budget budget;
    const Entry *entry;
    const Launch *other_launch;
    const LaunchConfig *at_witness; // of a formula's failure, whose launch has the worst figures
    const Ceiling *ceiling;
    const Floor *floor;
    const Loss *loss;
    const struct Details *hidden; // the failure or the ceiling that something stated takes away

    Shifts shifts;
    Strings built_for;
    Strings fits_on;
    Strings fails_on;      // the other architectures that would load the same code
    Strings gpus;          // and the best known GPUs that have them
    int64_t more_launches; // that fail on some such GPU too
    Fixes fixes;
    const char *short_name; // the kernel's, which is set as the finding is worded
} Details;

// Copies the kernel, the launch and the GPU; all else must last. It adds nothing if the rule is off.
void finding_add(Arena *arena, Results *results, const Enforcement *enforcement, Details details);
