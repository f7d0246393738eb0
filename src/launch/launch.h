// A launch, wherever it came from.
#pragma once

#include "formula/loss.h"
#include "launch/expression.h"

typedef enum { ORIGIN_MANIFEST, ORIGIN_SOURCE, ORIGIN_ARGUMENTS, ORIGIN_COUNT } Origin;

// All that differs by origin.
typedef struct {
    const char *name;
    int32_t precedence; // the figures of a higher origin stand over those of a lower
    bool is_stated; // by the user: a failure has its rule's severity, not a warning's, and doubts are raised
    bool has_keys;  // a fix can name a key to add at its place
    const char *note;
    const char *how_to_give_sms;
} OriginTraits;

extern const OriginTraits origins[ORIGIN_COUNT];

typedef struct {
    Dim3 block;
    Dim3 grid;
    Dim3 cluster; // DIM3_NONE if the launch sets none
    int64_t dynamic_smem;
    int64_t opt_in_bytes; // what the opt-in was set to; UNKNOWN counts as enough
    bool opt_in;
    bool non_portable_cluster;
    bool cooperative;
} LaunchConfig;

typedef struct {
    uint32_t lowest;
    uint32_t highest;
} ArchRange;

// Empty admits every architecture.
typedef LIST(ArchRange) Only;

typedef struct Launch Launch;
typedef LIST(Launch) Launches;

// Each figure that is given here replaces the one in the launch's config.
typedef struct {
    const Expr *block;
    const Expr *grid;
    const Expr *cluster;
    const Expr *dynamic_smem;
    bool states_opt_in; // true or false; an entry that leaves a flag out takes the source's
    bool states_non_portable_cluster;
    bool states_cooperative;
    bool uses_formulas; // it names an input or a fact
    Only only;
    Launches fixed; // their combinations, where those are the same for every kernel
} LaunchExpressions;

typedef struct Formulas Formulas; // formulas.h

struct Launch {
    Origin origin;
    Place place;
    const char *symbol; // the kernel's, as its cubin spells it; NULL in an entry, or if it is not known
    const char *label;
    LaunchConfig config;
    LaunchExpressions *expressions; // of an entry
    const Formulas *formulas;       // NULL if it is always made, and the config says all that is known
    const Loss *loss;               // why nothing is known of its figures, or NULL
};

// A kernel's symbol -> its Launches.
typedef Map LaunchIndex;

// An unknown block and grid, no dynamic shared memory, and nothing special.
LaunchConfig launch_config_default(void);
bool only_admits(const Only *only, uint32_t arch);
bool configs_equal(const LaunchConfig *a, const LaunchConfig *b);
bool launches_equal(const Launch *first, const Launch *second);
// A launch in a header is read once for each source that includes it, so repeats are dropped.
void launch_index_add(LaunchIndex *index, Launch launch);
LaunchIndex launch_index_of(Arena *arena, Launches launches);
// NULL finds those whose kernel is not known.
Launches launch_index_find(const LaunchIndex *index, const char *symbol);
