// What each compute capability allows, from config/architectures.yaml.
#pragma once

#include "launch/figures.h"

// Sizes are in bytes. The flags are 0 or 1, so that every field is read alike.
typedef struct {
    uint32_t number; // 86 for 8.6
    int64_t max_threads_block;
    Dim3 max_block;
    Dim3 max_grid;
    int64_t regs_sm;
    int64_t regs_block;
    int64_t max_regs_thread;
    int64_t reg_alloc_unit;
    int64_t regs_by_block;           // flag: registers are allocated to whole blocks, not to warps
    int64_t warp_alloc_granularity;  // the parts into which an SM's registers are divided
    int64_t warp_launch_granularity; // a launch is checked with its warps rounded up to this
    int64_t max_warps_sm;
    int64_t max_blocks_sm;
    int64_t barriers_sm; // 0 where barriers do not limit blocks
    int64_t smem_sm;
    int64_t smem_block_default;
    int64_t smem_block_optin;
    int64_t smem_reserved_block; // counts for blocks per SM, not for the verdict
    int64_t smem_alloc_unit;
    int64_t max_local_thread;
    int64_t local_reserved_thread;
    int64_t max_param_bytes;
    int64_t param_reserved_bytes;
    int64_t max_cluster_portable;
    int64_t max_cluster_nonportable; // may be UNKNOWN
    int64_t max_cluster_blocks_sm;   // resident blocks of a launch that has clusters; may be UNKNOWN
    int64_t cooperative;             // flag
    int64_t tegra;                   // flag
    int64_t other_number;            // the same chip under another name, or 0
} Arch;

// NULL if the table does not have it.
const Arch *arch_find(uint32_t number);
// The table in order; NULL past its end.
const Arch *arch_at(size_t index);

typedef enum { RUNS_NO, RUNS_DISPUTED, RUNS_YES } Runs;

// Whether a GPU loads a cubin, or compiles PTX, that was built for `code`.
Runs arch_runs_cubin(uint32_t gpu, ArchId code);
bool arch_runs_ptx(uint32_t gpu, ArchId code);
