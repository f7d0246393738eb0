// What a program can ask about its GPU and its kernel, and the guard knows for each target.
#pragma once

#include <stdint.h>

// A device's facts have the numbers of cudaDeviceAttr. infer/probe.hpp spells the kernel's too.
enum {
    FACT_MAX_THREADS = 1,
    FACT_MAX_BLOCK = 2, // this and the next are each the first of three axes
    FACT_MAX_GRID = 5,
    FACT_SMEM_BLOCK = 8,
    FACT_WARP = 10,
    FACT_REGISTERS_BLOCK = 12,
    FACT_SMS = 16,
    FACT_THREADS_SM = 39,
    FACT_MAJOR = 75,
    FACT_MINOR = 76,
    FACT_SMEM_SM = 81,
    FACT_REGISTERS_SM = 82,
    FACT_COOPERATIVE = 95,
    FACT_SMEM_OPT_IN = 97,
    FACT_BLOCKS_SM = 106,
    FACT_SMEM_RESERVED = 111,
    FACT_CLUSTERS = 120,
    FACT_KERNEL_MAX_THREADS = 200,
    FACT_KERNEL_REGISTERS = 201,
    FACT_KERNEL_SMEM = 202,
    FACT_KERNEL_DYNAMIC_SMEM, // its limit, where no opt-in of the launch's own file is in force
    FACT_COUNT,
};

// "device.major"; NULL for a number that is no fact.
const char *fact_name(int64_t fact);
// 0 if there is none.
uint32_t fact_find(const char *name);
// What it is at most, on any GPU of the table. This ends a loop that doubles a block up to the GPU's limit.
int64_t fact_most(uint32_t fact);
