// What a check found, as data. docs/results.md describes each field.
#pragma once

#include "kernel/module.h"
#include "launch/assumes.h"
#include "launch/causes.h"
#include "launch/launch.h"
#include "launch/witness.h"
#include "results/input_uses.h"
#include "results/rules.h"

typedef enum { VERDICT_FITS, VERDICT_UNCHECKED, VERDICT_FAILS, VERDICT_COUNT } Verdict;
typedef enum {
    CHANGE_REGRESSED,
    CHANGE_CHANGED,
    CHANGE_IMPROVED,
    CHANGE_NEW,
    CHANGE_GONE,
    CHANGE_COUNT
} ChangeKind;

extern const char *const verdict_names[VERDICT_COUNT];

extern const char *const change_names[CHANGE_COUNT];

extern const char *const figure_group_names[GROUP_COUNT];

// What is shown of a launch or a kernel on one target, from best to worst.
typedef enum {
    OUTCOME_NOT_LAUNCHED,
    OUTCOME_PROVED,
    OUTCOME_CEILING,
    OUTCOME_UNCHECKED,
    OUTCOME_FAILS,
    OUTCOME_COUNT
} Outcome;

extern const char *const outcome_names[OUTCOME_COUNT];

extern const char *const premise_names[ASSUMES_COUNT];

// How a ceiling or a floor compares with the baseline's. It is not saved with a launch.
typedef enum { EDGE_UNCHANGED, EDGE_NEW, EDGE_TIGHTER, EDGE_CHANGE_COUNT } EdgeChange;

// The launch fits while an input, or a formula, is at most this.
typedef struct {
    const char *of;
    int64_t most;
    RuleId rule;
    EdgeChange change;
} Ceiling;

typedef LIST(Ceiling) Ceilings;

// No dimension of the launch is empty while an input, or a formula, is at least this. It may be negative.
typedef struct {
    const char *of;
    int64_t least;
    RuleId rule;
    bool is_trivial; // it rules out only empty inputs, and so leaves the launch proved
    EdgeChange change;
} Floor;

typedef LIST(Floor) Floors;

typedef struct {
    Launch launch; // with its figures worked out for this kernel
    Verdict verdict;
    int64_t blocks_per_sm;
    double occupancy; // known when blocks_per_sm is
    int64_t max_registers;
    int64_t max_dynamic_smem;
    Outcome outcome;   // a ceiling only if every unproved figure has one
    uint32_t unproved; // a set of FigureGroup
    Ceilings ceilings; // of the figures that they settle, even if another is unknown
    Floors floors;
    uint32_t assumes;     // a set of Premise; empty unless its outcome is proved or a ceiling
    bool predates_floors; // it was saved by a release that recorded neither floors nor what it assumed
    Witness witness;
    Strings
        unbound; // the inputs that `inputs` could state to settle it; those that describe the GPU come first
    Causes why;  // empty unless its outcome is unchecked
} LaunchResult;

typedef LIST(LaunchResult) LaunchResults;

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
    bool lto;                // link-time optimisation may still change it
    bool may_jit;            // the driver may have PTX for it too
    bool is_internal;        // no other file can launch it
    bool is_device_launched; // device code takes its address
    bool is_unused;          // it is internal, and its source was read and does not launch it
    bool not_launched;       // its launches are known, and none is made on this target
    bool is_listed;          // the user states a launch for it, on some target; these three are not saved
    bool may_need_no_code;   // it has no image, and whether it is launched is unknown
    bool is_summed;          // it lacks a launch, and one finding speaks for all such kernels
    Needs needs;
    int64_t max_threads;
    LaunchResults launches;
    // The source's that are not made on this target, or that an entry stands over. A module's first kernel
    // also has those whose kernel is not known.
    Launches other_launches;
} KernelResult;

typedef enum { READING_SKIPPED, READING_DONE, READING_FAILED, READING_COUNT } ReadingStatus;

extern const char *const reading_names[READING_COUNT];

// Whether the launches of a source were read.
typedef struct {
    const char *file;
    const char *input; // what it was compiled or linked into
    ReadingStatus status;
    const char *problem; // why it failed, or NULL
} SourceResult;

typedef LIST(SourceResult) Sources;

// A finding in words. report/wording.h makes it, or it was saved.
typedef struct {
    const char *message; // the lines and the notes together, as JSON has them
    Strings lines;       // the first stands alone, and the arithmetic follows
    Strings notes;
    Strings fixes;
    const char *reason; // the same for kernels that fail in one way
} Wording;

typedef struct {
    RuleId rule;
    Severity severity;
    Mode mode;      // under which it was found
    bool is_advice; // strict mode lets it pass
    const char *kernel;
    const char *symbol;
    const char *input;
    const char *target;
    const char *label;
    Place place;
    Place library_line; // the launch's own, once `place` is the user's call; else it has no file
    const char *waiver_reason;
    Strings waived_by;       // the comments, each as "FILE:LINE"
    struct Details *details; // finding.h; NULL if it was saved
    Wording wording;
} Finding;

typedef LIST(Finding) Findings;

// A source file as it was when it was compiled, so that no line of a later version is shown for it.
typedef struct {
    const char *file;
    const char *checksum; // NULL if it is not known
    const char *path;     // absolute, in the compile itself; it is not saved
} FileStamp;

typedef LIST(FileStamp) FileStamps;

// A comment `// nvcc-guard: ignore[RULE, ...] reason`.
typedef struct {
    Place place;
    Strings rules;
    const char *reason;
    bool covers_next_line; // it does unless its own line has a launch, or a call that leads to one
    const char *problem;   // why it waives nothing, or NULL
} Waiver;

typedef LIST(Waiver) Waivers;

// One figure, in a baseline and now.
typedef struct {
    const char *figure;
    const Launch *launch; // NULL for the kernel's own
    int64_t before;
    int64_t after;
    bool is_worse;
    const char *words; // of a change that is no pair of numbers, which are then not set
} Shift;

typedef LIST(Shift) Shifts;

typedef struct {
    ChangeKind kind;
    const char *kernel;
    const char *target;
    const char *input;
    Shifts shifts;
    const char *detail; // the shifts in words: "registers 64 -> 72, ...", or ""
} Change;

// What ties OUTPUT.guard to its files when they are moved or copied. The paths are percent-encoded.
typedef struct {
    const char *folder;   // absolute: where it was written
    const char *manifest; // these two are relative to it
    const char *source;
    const char *output_checksum;
} SidecarLinks;

typedef struct {
    LIST(KernelResult) kernels;

    LIST(KernelResult) without_code; // on a target with no image and no launch; only the summary counts them
    // Launches whose kernel is not known, or is not among these. Each is unchecked, for its one `why`.
    LaunchResults without_kernel;
    Sources sources; // empty in the results of early releases
    Findings findings;
    Findings waived;
    Waivers waivers;
    FileStamps files;
    InputUses input_uses; // they are written, but not read back
    bool infers_always;   // that setting is in force; it is not saved
    bool records_proofs;  // it was read from JSON that says which figures are unproved
    bool has_baseline;
    LIST(Change) changes;
    // A compile's own, for the device link and for a later check.
    const char *manifest_path; // these two are absolute, and only in OUTPUT.guard
    const char *source_path;
    SidecarLinks links;
    Launches inferred;
    Launches attributes; // what its sources set on kernels that other files can launch too
} Results;

// The figure that a ceiling with this rule is on.
FigureGroup figure_group_of_rule(RuleId rule);
// The line of the launch that it is about, whichever line its message leads with.
Place finding_own_line(const Finding *finding);
bool finding_fails(const Finding *finding);
bool results_fail(const Results *results);
Verdict verdict_worse(Verdict a, Verdict b);
// The worst of its launches' verdicts; it fits if it has none.
Verdict kernel_verdict(const KernelResult *kernel);
// That of its first launch, if it has one.
Place kernel_place(const KernelResult *kernel);
// Whether the block is a number, is proved, or is shown to fail.
bool launch_has_known_block(const LaunchResult *result);
// Whether any of its launches has.
bool kernel_has_known_block(const KernelResult *kernel);
// For a launch whose figures are numbers or unknown: sets `unproved` and `outcome` from its verdict.
void launch_settle_plainly(LaunchResult *result, const Needs *needs);
// The launch, unchecked as a whole for this reason.
LaunchResult launch_unchecked(Arena *arena, Launch launch, const Loss *loss);
// The set of LossReason in its `why`, as a mask of REASON_BIT.
#define REASON_BIT(reason) ((uint64_t)1 << (reason))
uint64_t launch_reasons(const LaunchResult *result);
// The set of FigureGroup that an entry has to state to settle an unchecked launch; none if the launch's
// figures are not what is lacking.
uint32_t launch_groups_to_state(const LaunchResult *result);
// Adds the other's kernels and findings, and the stamps of its files.
void results_add(Arena *arena, Results *results, const Results *other);
// Each gives an order that does not depend on the run, and drops repeats. Findings are worded first.
void results_sort_kernels(Results *results);
void results_sort_findings(Results *results);

// An input and a source -> its SourceResult.
typedef Map SourceIndex;

SourceIndex source_index_of(Arena *arena, const Results *results);
// NULL if the results do not say. A source that is NULL may be any of the input's, and a skipped one is
// given.
const SourceResult *source_index_find(Arena *arena, const SourceIndex *index, const char *input,
                                      const char *source);

// The same for a kernel and for the findings about it. Each may be NULL.
const char *results_kernel_key(Arena *arena, const char *input, const char *symbol, const char *target);
// Makes an error of each finding that a launch fails, but for the rules whose severity is set.
void results_make_failures_errors(Arena *arena, Results *results, const bool is_set[RULE_COUNT]);
