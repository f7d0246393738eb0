#include "formula/facts.h"

#include "util/text.h"

static const char *const names[FACT_COUNT] = {
    [FACT_MAX_THREADS] = "device.maxThreadsPerBlock",
    [FACT_MAX_BLOCK] = "device.maxThreadsDim[0]",
    [FACT_MAX_BLOCK + 1] = "device.maxThreadsDim[1]",
    [FACT_MAX_BLOCK + 2] = "device.maxThreadsDim[2]",
    [FACT_MAX_GRID] = "device.maxGridSize[0]",
    [FACT_MAX_GRID + 1] = "device.maxGridSize[1]",
    [FACT_MAX_GRID + 2] = "device.maxGridSize[2]",
    [FACT_SMEM_BLOCK] = "device.sharedMemPerBlock",
    [FACT_WARP] = "device.warpSize",
    [FACT_REGISTERS_BLOCK] = "device.regsPerBlock",
    [FACT_SMS] = "device.multiProcessorCount",
    [FACT_THREADS_SM] = "device.maxThreadsPerMultiProcessor",
    [FACT_MAJOR] = "device.major",
    [FACT_MINOR] = "device.minor",
    [FACT_SMEM_SM] = "device.sharedMemPerMultiprocessor",
    [FACT_REGISTERS_SM] = "device.regsPerMultiprocessor",
    [FACT_COOPERATIVE] = "device.cooperativeLaunch",
    [FACT_SMEM_OPT_IN] = "device.sharedMemPerBlockOptin",
    [FACT_BLOCKS_SM] = "device.maxBlocksPerMultiProcessor",
    [FACT_SMEM_RESERVED] = "device.reservedSharedMemPerBlock",
    [FACT_CLUSTERS] = "device.clusterLaunch",
    [FACT_KERNEL_MAX_THREADS] = "kernel.maxThreadsPerBlock",
    [FACT_KERNEL_REGISTERS] = "kernel.numRegs",
    [FACT_KERNEL_SMEM] = "kernel.sharedSizeBytes",
    [FACT_KERNEL_DYNAMIC_SMEM] = "kernel.maxDynamicSharedSizeBytes",
};

const char *fact_name(int64_t fact) {
    return fact > 0 && fact < FACT_COUNT ? names[fact] : NULL;
}

uint32_t fact_find(const char *name) {
    for (uint32_t fact = 1; fact < FACT_COUNT; fact++)
        if (names[fact] && string_equals(names[fact], name))
            return fact;
    return 0;
}

int64_t fact_most(uint32_t fact) {
    const bool counts_threads = (fact >= FACT_MAX_THREADS && fact < FACT_MAX_GRID) || fact == FACT_WARP ||
                                fact == FACT_KERNEL_MAX_THREADS;
    return counts_threads ? 2048 : INT32_MAX;
}
