// The figures that kernels, launches and GPUs have in common.
#pragma once

#include "util/error.h"

// No figure is negative, so this marks one that is not known. None at all is 0.
#define UNKNOWN ((int64_t)-1)

enum { WARP_THREADS = 32, AXES = 3 };

typedef struct {
    int64_t axis[AXES];
} Dim3;

#define DIM3_NONE ((Dim3){{0, 0, 0}})
#define DIM3_UNKNOWN ((Dim3){{UNKNOWN, UNKNOWN, UNKNOWN}})

bool dim3_is_known(Dim3 dim);
bool dim3_equals(Dim3 a, Dim3 b);
// Known, and not DIM3_NONE.
bool dim3_is_set(Dim3 dim);
// UNKNOWN if any axis is.
int64_t dim3_volume(Dim3 dim);
// The least that the volume can be: an unknown axis counts as 1.
int64_t dim3_least_volume(Dim3 dim);
// "256", "32x32" or "8x?x2".
const char *dim3_text(Arena *arena, Dim3 dim);

// Arithmetic on figures stops at INT64_MAX rather than overflow.
int64_t figure_add(int64_t a, int64_t b);
int64_t figure_multiply(int64_t a, int64_t b);
int64_t figure_round_up(int64_t figure, int64_t unit);

static inline int64_t figure_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t figure_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t figure_or_zero(int64_t figure) {
    return figure_max(figure, 0);
}

static inline int figure_compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

// What a compiled kernel needs. Sizes are in bytes.
typedef struct {
    int64_t registers;
    int64_t static_smem;
    int64_t stack;
    int64_t spill_bytes;
    int64_t parameter_bytes;
    int64_t barriers;
    int64_t launch_bounds; // the most threads in a block
    int64_t max_cluster;   // the most blocks in a cluster
    Dim3 required_block;
    Dim3 cluster_dims;
    bool cluster_required;     // __cluster_dims__ with no size: the launch must give one
    bool grid_counts_clusters; // __block_size__: the launch's grid is in clusters, not blocks
    bool caps_registers;     // by __maxnreg__, which allows no __launch_bounds__ and overrides -maxrregcount
    bool calls_across_files; // it may call what another file compiled, which its own cap does not reach
} Needs;

Needs needs_unknown(void);

// An architecture as nvcc names it: sm_90a is {90, 'a'}. The number 0 is unknown.
typedef struct {
    uint32_t number;
    char suffix; // 'a', 'f' or 0
} ArchId;

// Reads sm_90, SM90, compute_90a, 90 or 9.0.
bool arch_id_parse(const char *text, ArchId *id);
// `prefix` is "sm" or "compute".
const char *arch_id_text(Arena *arena, const char *prefix, ArchId id);

// For a comparison by several keys: the next one counts if those before it were equal.
#define THEN(order, next) ((order) = (order) ? (order) : (next))
