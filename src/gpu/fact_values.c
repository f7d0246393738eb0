#include "gpu/fact_values.h"

#include "formula/facts.h"

int64_t fact_value(const Attempt *attempt, uint32_t fact) {
    const Arch *arch = attempt->gpu->arch;
    const Needs *needs = &attempt->needs;
    if (fact == FACT_MAJOR || fact == FACT_MINOR)
        return fact == FACT_MAJOR ? attempt->gpu->number / 10 : attempt->gpu->number % 10;
    if (!arch)
        return UNKNOWN;
    if (fact >= FACT_MAX_BLOCK && fact < FACT_MAX_BLOCK + AXES)
        return arch->max_block.axis[fact - FACT_MAX_BLOCK];
    if (fact >= FACT_MAX_GRID && fact < FACT_MAX_GRID + AXES)
        return arch->max_grid.axis[fact - FACT_MAX_GRID];
    const int64_t values[][2] = {
        {FACT_MAX_THREADS, arch->max_threads_block},
        {FACT_SMEM_BLOCK, arch->smem_block_default},
        {FACT_WARP, WARP_THREADS},
        {FACT_REGISTERS_BLOCK, arch->regs_block},
        {FACT_SMS, attempt->gpu->sms ? attempt->gpu->sms : UNKNOWN},
        {FACT_THREADS_SM, arch->max_warps_sm * WARP_THREADS},
        {FACT_SMEM_SM, arch->smem_sm},
        {FACT_REGISTERS_SM, arch->regs_sm},
        {FACT_COOPERATIVE, arch->cooperative},
        {FACT_SMEM_OPT_IN, arch->smem_block_optin},
        {FACT_BLOCKS_SM, arch->max_blocks_sm},
        {FACT_SMEM_RESERVED, arch->smem_reserved_block},
        {FACT_CLUSTERS, arch->max_cluster_portable > 0},
        {FACT_KERNEL_MAX_THREADS, needs->registers == UNKNOWN ? UNKNOWN : kernel_max_threads(arch, needs)},
        {FACT_KERNEL_REGISTERS, needs->registers},
        {FACT_KERNEL_SMEM, needs->static_smem},
        {FACT_KERNEL_DYNAMIC_SMEM,
         needs->static_smem == UNKNOWN
             ? UNKNOWN
             : figure_or_zero(smem_limit(arch, needs, attempt->config.opt_in) - needs->static_smem)},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (values[i][0] == fact)
            return values[i][1];
    return UNKNOWN;
}

int64_t fact_resident_blocks(const void *attempt, int64_t threads, int64_t dynamic_smem) {
    const Attempt *own = attempt;
    return occupancy_of(own->gpu->arch, &own->needs, threads, dynamic_smem).blocks_per_sm;
}
