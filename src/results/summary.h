// How much is proved on each target, the lowest ceilings, and what would close most of the rest.
#pragma once

#include "results/edges.h"

// What a target would run. A log or a saved result may not show whether the driver has PTX.
typedef enum { CODE_NATIVE, CODE_JIT, CODE_NONE, CODE_UNSEEN, CODE_COUNT } Code;

typedef struct {
    const char *target;
    int64_t target_arch;
    int64_t kernels;
    int64_t outcomes[OUTCOME_COUNT];
    int64_t waived; // those whose every failure is waived, which `outcomes` leaves out
    int64_t codes[CODE_COUNT];
} TargetSummary;

// An input to bind, or a template that needs an entry, and how many unchecked kernels wait for it.
typedef struct {
    const char *name;
    int64_t kernels;
    uint32_t groups; // of a template, the set of FigureGroup that are open
} Remedy;

// One reason at one place, and how many unchecked kernels it holds up. The launch is of the first of them.
typedef struct {
    const char *kernel;
    const LaunchResult *launch;
    int64_t kernels;
} Obstacle;

typedef LIST(Obstacle) Obstacles;
typedef LIST(TargetSummary) TargetSummaries;
typedef LIST(Remedy) Remedies;

typedef struct {
    int64_t kernels;
    int64_t outcomes[OUTCOME_COUNT]; // each kernel by its worst target
    int64_t waived;
    TargetSummaries targets; // oldest architecture first
    Edges ceilings;
    Edges floors;
    // Of the kernels that are proved or have ceilings: how many rest on each Premise, and how many need an
    // input not to be empty.
    int64_t premises[ASSUMES_COUNT];
    int64_t with_floors;
    Remedies inputs; // these two have the most kernels first
    Remedies entries;
    Obstacles obstacles; // the most kernels first
    uint64_t reasons;    // the set of LossReason among them, and among the launches without a kernel
    // Of the kernels that wait for an entry, those whose source a compile passed over, and those in files
    // that do not show the source's launches at all.
    int64_t skipped;
    int64_t unread;
    bool infers_always;
    bool lacks_sms; // a cooperative grid is open on a target that is named as an architecture
} Summary;

// That of its worst launch. With no launch known it is unchecked.
Outcome kernel_outcome(const KernelResult *kernel);
// Of an unchecked kernel, the first launch that says why; else NULL.
const LaunchResult *kernel_explained_launch(const KernelResult *kernel);

// The sources whose launches could not be read, each once.
Sources summary_failed_sources(Arena *arena, const Results *results);
// The set of the symbols that have final figures. It is empty unless some kernel awaits a device link.
Map summary_linked_symbols(Arena *arena, const Results *results);
// Whether the kernel awaits a device link whose own result is in that set.
bool summary_is_superseded(const Map *linked, const KernelResult *kernel);
// Those that count: a kernel is left out if it is ignored or superseded, or has no target. Each kernel's
// targets lie together.
KernelRows summary_rows(Arena *arena, const Results *results);
bool summary_rows_share_kernel(const KernelResult *a, const KernelResult *b);
Summary summary_of(Arena *arena, const Results *results);
