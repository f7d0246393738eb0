#include "gpu/occupancy.h"

int64_t warps_of(int64_t threads) {
    return figure_round_up(threads, WARP_THREADS) / WARP_THREADS;
}

static int64_t warp_registers(const Arch *arch, int64_t registers) {
    // On 2.x, 21, 22, 29, 30, 37, 38, 45 and 46 registers are allocated in units twice the usual size.
    const bool is_coarse =
        arch->number / 10 == 2 && registers >= 21 && registers <= 46 && (registers + 3) % 8 < 2;
    return figure_round_up(figure_multiply(registers, WARP_THREADS),
                           arch->reg_alloc_unit * (is_coarse ? 2 : 1));
}

int64_t block_registers(const Arch *arch, int64_t registers, int64_t threads) {
    const int64_t warps = figure_round_up(warps_of(threads), arch->warp_launch_granularity);
    registers = figure_or_zero(registers);
    if (arch->regs_by_block)
        return figure_round_up(figure_multiply(figure_multiply(registers, WARP_THREADS), warps),
                               arch->reg_alloc_unit);
    return figure_multiply(warp_registers(arch, registers), warps);
}

int64_t block_smem(const Arch *arch, int64_t smem_bytes) {
    return figure_round_up(figure_add(smem_bytes, arch->smem_reserved_block), arch->smem_alloc_unit);
}

static bool registers_fit(const Arch *arch, int64_t registers, int64_t threads) {
    return registers <= arch->max_regs_thread &&
           block_registers(arch, registers, threads) <= arch->regs_block;
}

int64_t threads_for_registers(const Arch *arch, int64_t registers) {
    int64_t threads = arch->max_threads_block;
    while (threads > 0 && !registers_fit(arch, registers, threads))
        threads -= WARP_THREADS;
    return threads;
}

int64_t registers_for_threads(const Arch *arch, int64_t threads) {
    const int64_t rounded_threads = figure_multiply(figure_max(warps_of(threads), 1), WARP_THREADS);
    int64_t registers = figure_min(arch->max_regs_thread, arch->regs_block / rounded_threads);
    while (registers > 0 && !registers_fit(arch, registers, threads))
        registers--;
    return registers;
}

int64_t kernel_max_threads(const Arch *arch, const Needs *needs) {
    int64_t threads = threads_for_registers(arch, needs->registers);
    if (needs->launch_bounds > 0)
        threads = figure_min(threads, needs->launch_bounds);
    if (dim3_is_set(needs->required_block))
        threads = figure_min(threads, dim3_volume(needs->required_block));
    return threads;
}

int64_t smem_limit(const Arch *arch, const Needs *needs, bool opt_in) {
    // The driver opts in for a kernel whose static shared memory is already past the default.
    return opt_in || needs->static_smem > arch->smem_block_default ? arch->smem_block_optin
                                                                   : arch->smem_block_default;
}

static int64_t share(int64_t supply, int64_t each) {
    return each > 0 ? supply / each : UNLIMITED;
}

static int64_t blocks_by_registers(const Arch *arch, int64_t registers, int64_t threads) {
    if (registers <= 0)
        return UNLIMITED;
    if (!registers_fit(arch, registers, threads))
        return 0;
    if (arch->regs_by_block)
        return share(arch->regs_sm, block_registers(arch, registers, threads));
    const int64_t parts = arch->warp_alloc_granularity;
    return share(share(arch->regs_sm / parts, warp_registers(arch, registers)) * parts, warps_of(threads));
}

Occupancy occupancy_of(const Arch *arch, const Needs *needs, int64_t threads, int64_t dynamic_smem) {
    const int64_t smem = figure_add(figure_or_zero(needs->static_smem), figure_or_zero(dynamic_smem));
    Occupancy occupancy = {.blocks_per_sm = UNLIMITED};
    int64_t *by = occupancy.blocks_by;
    by[BY_WARPS] = threads > arch->max_threads_block ? 0 : share(arch->max_warps_sm, warps_of(threads));
    by[BY_REGISTERS] = blocks_by_registers(arch, needs->registers, threads);
    by[BY_SHARED_MEMORY] = smem > arch->smem_block_optin ? 0 : share(arch->smem_sm, block_smem(arch, smem));
    by[BY_BLOCKS] = arch->max_blocks_sm;
    by[BY_BARRIERS] = arch->barriers_sm ? share(arch->barriers_sm, needs->barriers) : UNLIMITED;
    for (size_t i = 0; i < LIMITER_COUNT; i++)
        occupancy.blocks_per_sm = figure_min(occupancy.blocks_per_sm, by[i]);
    occupancy.fraction = (double)(occupancy.blocks_per_sm * warps_of(threads)) / (double)arch->max_warps_sm;
    return occupancy;
}

bool kernel_is_bounded(const Needs *needs) {
    return needs->launch_bounds > 0 || dim3_is_set(needs->required_block);
}

bool kernel_is_at_risk(const Arch *arch, const Needs *needs) {
    return arch && !kernel_is_bounded(needs) && needs->registers != UNKNOWN &&
           kernel_max_threads(arch, needs) < arch->max_threads_block;
}
