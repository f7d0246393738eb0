// How an SM's resources are handed out, and how many blocks it then holds. An unknown figure counts as 0.
#pragma once

#include "gpu/arch.h"

typedef enum { BY_WARPS, BY_REGISTERS, BY_SHARED_MEMORY, BY_BLOCKS, BY_BARRIERS, LIMITER_COUNT } Limiter;

#define UNLIMITED INT64_MAX

typedef struct {
    int64_t blocks_by[LIMITER_COUNT]; // UNLIMITED where the block takes none of it
    int64_t blocks_per_sm;
    double fraction; // of the SM's warps
} Occupancy;

// `threads` is at least 1.
Occupancy occupancy_of(const Arch *arch, const Needs *needs, int64_t threads, int64_t dynamic_smem);

int64_t warps_of(int64_t threads);
// The registers that a launch of this block is checked for, after rounding.
int64_t block_registers(const Arch *arch, int64_t registers, int64_t threads);
// The shared memory that a block takes from its SM, with the reserve and after rounding.
int64_t block_smem(const Arch *arch, int64_t smem_bytes);

// The largest block that the registers allow; 0 if none.
int64_t threads_for_registers(const Arch *arch, int64_t registers);
// The most registers a thread that this block allows; 0 if none.
int64_t registers_for_threads(const Arch *arch, int64_t threads);
// The largest block that the kernel can have.
int64_t kernel_max_threads(const Arch *arch, const Needs *needs);
bool kernel_is_bounded(const Needs *needs);
// Whether its registers hold it below the largest block, with no bounds to say that this is meant.
bool kernel_is_at_risk(const Arch *arch, const Needs *needs);
// The most static and dynamic shared memory together that a block can have.
int64_t smem_limit(const Arch *arch, const Needs *needs, bool opt_in);
