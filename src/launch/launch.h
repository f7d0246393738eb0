// A launch, wherever it came from.
#pragma once

#include "formula/loss.h"
#include "launch/figures.h"
#include "launch/trail.h"
#include "util/map.h"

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

// The figures that are stated, proved or unknown together. A set of them is a mask of 1 << group.
typedef enum { GROUP_BLOCK, GROUP_GRID, GROUP_SMEM, GROUP_CLUSTER, GROUP_COUNT } FigureGroup;

// What an entry's launch states. It takes all else from the source's launch, if there is one.
typedef struct {
    uint32_t groups; // a set of FigureGroup
    bool opt_in;     // each of these three is set if the key is there, whether it is true or false
    bool non_portable_cluster;
    bool cooperative;
    bool lacks_launch_bounds; // a figure is unknown because it names bounds that the kernel has not got
} StatedKeys;

typedef struct Formulas Formulas; // formulas.h

typedef struct {
    Origin origin;
    Place place;
    const char *symbol; // the kernel's, as its cubin spells it; NULL in an entry, or if it is not known
    const char *label;
    LaunchConfig config;
    StatedKeys states;
    const Formulas *formulas; // NULL if it is always made, and the config says all that is known
    const Loss *loss;         // why nothing is known of its figures, or NULL
    const char *source;       // the file that was compiled, if that sets attributes on the kernel; else NULL
    // It is no launch, but the record of what its file sets on a kernel that other files can launch too.
    bool only_sets_attributes;
    bool in_library; // its own line is a library's, so messages lead with the user's call
    // Its file was read only because `infer: auto` reads all. Nothing but its failure is then worth a
    // warning.
    bool is_unasked;
    const Trail *trail;
} Launch;

typedef LIST(Launch) Launches;

// A kernel's symbol -> its Launches.
typedef Map LaunchIndex;

// An unknown block and grid, no dynamic shared memory, and nothing special.
LaunchConfig launch_config_default(void);
// A launch that nothing is known of but its place, and why. `symbol` may be NULL.
Launch launch_lost(Arena *arena, const char *symbol, Loss loss);
// The set of FigureGroup that are not numbers. The grid's x counts only in a cooperative or cluster launch.
uint32_t unknown_groups(const LaunchConfig *config, const Needs *needs);
// Why a figure of this group is UNKNOWN in the config of a launch that has no formula for it.
const Loss *launch_why_unknown(const Launch *launch, FigureGroup group);
// The user's call where the launch's own line is a library's, and else that line.
Place launch_lead(const Launch *launch);
bool configs_equal(const LaunchConfig *a, const LaunchConfig *b);
bool launches_equal(const Launch *first, const Launch *second);
// A launch in a header is read once for each source that includes it, so repeats only add their routes.
// The first says whether the launch is new.
bool launches_add(Arena *arena, Launches *launches, Launch launch);
void launch_index_add(LaunchIndex *index, Launch launch);
LaunchIndex launch_index_of(Arena *arena, Launches launches);
// NULL finds those whose kernel is not known.
Launches launch_index_find(const LaunchIndex *index, const char *symbol);
