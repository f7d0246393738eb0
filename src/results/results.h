// What a check found, as data. docs/results.md describes each field.
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include "kernel/module.h"
#include "results/rules.h"

typedef enum { MODE_ENFORCE, MODE_STRICT, MODE_WARN, MODE_OFF, MODE_COUNT } Mode;
typedef enum { VERDICT_FITS, VERDICT_UNCHECKED, VERDICT_FAILS, VERDICT_COUNT } Verdict;
typedef enum { ORIGIN_MANIFEST, ORIGIN_SOURCE, ORIGIN_ARGUMENTS, ORIGIN_COUNT } Origin;
typedef enum {
    CHANGE_REGRESSED,
    CHANGE_CHANGED,
    CHANGE_IMPROVED,
    CHANGE_NEW,
    CHANGE_GONE,
    CHANGE_COUNT
} ChangeKind;

extern const char *const mode_names[MODE_COUNT];
extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const origin_names[ORIGIN_COUNT];
extern const char *const change_names[CHANGE_COUNT];

typedef struct {
    const char *label;
    Origin origin;
    Place place;
    LaunchConfig config;
    Verdict verdict;
    int64_t blocks_per_sm;
    double occupancy; // known when blocks_per_sm is
    int64_t max_registers;
    int64_t max_dynamic_smem;
} LaunchResult;

// One kernel of one module, on one target.
typedef struct {
    const char *name;
    const char *symbol;
    const char *input;
    const char *source;
    const char *arch;   // NULL if the target has no image for it
    const char *target; // NULL for an image that no target chose
    const char *caveat;
    int64_t container;
    int64_t target_arch;
    Basis basis;
    bool ignored;
    bool lto;     // link-time optimisation may still change it
    bool may_jit; // the driver may have PTX for it too
    Needs needs;
    int64_t max_threads;
    LIST(LaunchResult) launches;
} KernelResult;

typedef struct {
    RuleId rule;
    Severity severity;
    Mode mode; // under which it was found
    const char *kernel;
    const char *symbol;
    const char *input;
    const char *target;
    const char *label;
    Place place;
    const char *message; // the first line stands alone; the arithmetic and notes follow
    Strings fixes;
} Finding;

typedef struct {
    ChangeKind kind;
    const char *kernel;
    const char *target;
    const char *input;
    const char *detail; // "registers 64 -> 72, ...", or ""
} Change;

typedef struct {
    LIST(KernelResult) kernels;
    LIST(Finding) findings;
    bool has_baseline;
    LIST(Change) changes;
    // A compile's own, for the device link and for a later check.
    const char *manifest_path; // these two are absolute, and only in OUTPUT.guard
    const char *source_path;
    SourceLaunches inferred;
} Results;

bool finding_fails(const Finding *finding);
bool results_fail(const Results *results);
// The worst of its launches' verdicts; VERDICT_COUNT if it has none.
Verdict kernel_verdict(const KernelResult *kernel);
// Whether its registers hold it below the target's largest block, with no bounds to say that this is meant.
bool kernel_is_at_risk(const KernelResult *kernel, int64_t largest_block);
bool kernel_is_bounded(const KernelResult *kernel);
bool kernel_has_known_block(const KernelResult *kernel);
// Adds the other's kernels and findings.
void results_add(Arena *arena, Results *results, const Results *other);
// Puts everything in an order that does not depend on the run, and drops what is there twice.
void results_sort(Arena *arena, Results *results);
void results_sort_findings(Arena *arena, Results *results);

#endif
