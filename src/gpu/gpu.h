// A target: an architecture, or one of the GPUs in config/gpus.yaml.
#pragma once

#include "gpu/arch.h"

typedef struct {
    const char *name; // "sm_90" or "H100"
    uint32_t number;
    const Arch *arch; // NULL if it is not in the table
    int64_t sms;      // these two are 0 if unknown
    int64_t memory_bytes;
    int64_t most_sms; // of the largest variant that the name covers; 0 if they do not differ
} Gpu;

Gpu gpu_of_arch(Arena *arena, uint32_t number);
// The targets in a list as CMake, PyTorch or a person writes it, with a generation's name spelled out.
Strings gpu_split_list(Arena *arena, const char *list);
// Takes an architecture, known or not, or a GPU's name.
bool gpu_parse(Arena *arena, const char *name, Gpu *gpu, Error *error);
// Has the shape of ArchLookup.
bool gpu_arch_number(const char *name, uint32_t *number, Error *error);
// "sm_90", or "H100 (sm_90)".
const char *gpu_title(Arena *arena, const Gpu *gpu);
// The desktop or server GPU by which most people know the architecture, or NULL.
const char *gpu_best_known(uint32_t number);
// The least memory for each SM among the architecture's named GPUs; 0 if it has none.
int64_t gpu_least_memory_per_sm(uint32_t number);
