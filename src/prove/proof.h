// What can be shown of a launch's formulas on one target: that it fits, where it fails, or how far it fits.
#pragma once

#include "gpu/limits.h"
#include "launch/formulas.h"
#include "prove/bindings.h"

// A launch of the source, one of an entry, or the first with the figures that the second states.
typedef struct {
    const Launch *source;
    const Launch *stated;
    const Bindings *bindings; // these two may be NULL
    Memo *memo;
} Claim;

// A formula's failure.
typedef struct {
    LimitKind limit_kind;
    LaunchConfig at_witness;
    LaunchConfig at_worst; // a fix has to cure this
    Witness witness;
    bool is_empty;     // a dimension is 0
    bool is_confirmed; // it rests only on facts and stated inputs
} Failure;

typedef struct {
    bool is_launched;
    LaunchConfig config;        // the figures that are numbers on this target
    Range ranges[FIGURE_COUNT]; // each figure lies within these
    // The numbers are left to limits_check. These say what to make of their failure.
    bool is_doubted;    // it may never be reached with them
    uint32_t confirmed; // the set of FigureGroup that rest only on facts and stated inputs
    Witness reached_by;
    // Sets of FigureGroup.
    uint32_t stated;    // by the entry
    uint32_t dismissed; // the entry says `runtime`, so a failure of the source's figure is unknown
    uint32_t unproved;
    uint32_t unknown; // unproved, and with no ceiling
    Ceilings ceilings;
    LIST(Failure) failures;
    Strings unbound;
    const char *missing_fact;       // the manifest uses it, and the target does not tell it
    const StatedInput *empty_input; // its range is empty on this target
} Proof;

// The architecture and the kernel's figures need not be known; then it says only what is launched.
Proof proof_of(Arena *arena, const Gpu *gpu, const Needs *needs, const Claim *claim);
// False if the manifest's range for an input is empty on this GPU.
bool proof_has_inputs(const Proof *proof, const Gpu *gpu, Error *error);

// The figures that a problem with this kind of limit is laid to.
FigureGroup figure_group_of_limit(LimitKind limit_kind);
RuleId rule_of_problem(LimitKind limit_kind, Cause cause);
