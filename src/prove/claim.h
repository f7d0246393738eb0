// What the prover is asked, and what it answers.
#pragma once

#include "gpu/limits.h"
#include "launch/assumes.h"
#include "launch/causes.h"
#include "launch/formulas.h"
#include "launch/witness.h"
#include "prove/bindings.h"

// That a launch fits. It is the source's launch, a stated one, or the first with the figures of the second.
typedef struct {
    const Launch *source;
    const Launch *stated;
    const Bindings *bindings; // these two may be NULL
    Memo *memo;
} Claim;

// A counterexample to one limit. The two configs hold the figures that it makes numbers.
typedef struct {
    LimitKind limit_kind;
    LaunchConfig at_witness;
    LaunchConfig at_worst; // with the largest value that was found, which a fix has to cure
    Witness witness;
    bool is_empty;     // a dimension is 0
    bool is_confirmed; // it rests only on facts and stated inputs
} Failure;

// A limit holds while `of`, an input or a formula, is at most `most`. Just above, it is broken by `cause`.
typedef struct {
    const char *of;
    int64_t most;
    LimitKind limit_kind;
    Cause cause;
} LimitCeiling;

// No dimension is empty while `of` is at least `least`. Just below, one can be, which breaks the limit.
typedef struct {
    const char *of;
    int64_t least;
    LimitKind limit_kind;
    bool is_trivial; // it rules out only empty inputs: it is at most 1, on an input or a difference of two
} LimitFloor;

typedef struct {
    Range ranges[FIGURE_COUNT]; // each figure lies within these
    LaunchConfig config;        // the figures that are numbers on this target
    bool is_launched;
    // limits_check judges the numbers in `config`. These five say what to make of it if they fail.
    bool is_doubted;    // the program may never reach the launch on this GPU
    uint32_t excused;   // the set of LimitKind whose failure by these numbers is in doubt
    uint32_t confirmed; // the set of FigureGroup that rest only on facts and stated inputs
    Causes doubts;      // the reasons for those two
    Witness reached_by; // inputs that lead to the launch
    // These four are sets of FigureGroup.
    uint32_t stated;    // the stated launch gives them
    uint32_t dismissed; // it says `runtime` of them, so a failure of the source's figure is unknown
    uint32_t unproved;  // some input may break them
    uint32_t unknown;   // they are unproved, and have no ceiling
    Causes why;         // what leaves those unknown
    uint32_t assumes;   // the set of Premise that it used
    LIST(LimitCeiling) ceilings;
    LIST(LimitFloor) floors;
    LIST(Failure) failures;    // of the figures that are not numbers
    Strings unbound;           // the inputs that the user could state to settle it
    bool reads_sms;            // a formula has the GPU's count of SMs
    const char *missing_fact;  // something that the user stated needs it, and the target does not tell it
    const Domain *empty_input; // it has no value on this target
} Proof;
