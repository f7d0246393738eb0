#include "gpu/limits.h"

// The driver keeps some of a GPU's advertised memory: about 1.5% of an H100's.
enum { USABLE_MEMORY_PERCENT = 98 };
// No GPU has so little memory that a stack of this size could fill it.
enum { ALWAYS_SAFE_STACK_BYTES = 32 * 1024 };
// A cluster must lie within one group of SMs, and groups differ from chip to chip. On chips of 132 SMs,
// clusters of 4, 8 and 16 blocks filled at least 112 of them, and other sizes at least 84.
enum { EVEN_CLUSTER_FILL_PERCENT = 85, ODD_CLUSTER_FILL_PERCENT = 60, ASSUMED_CLUSTER_BLOCKS_SM = 8 };

bool cause_is_failure(Cause cause) {
    return cause != CAUSE_NONE && cause < DOUBT_STACK_FILLS_MEMORY;
}

bool cause_lacks_figure(Cause cause) {
    return cause == DOUBT_MEMORY_UNKNOWN || cause == DOUBT_CLUSTER_SIZE || cause == DOUBT_SMS_UNKNOWN;
}

FigureGroup figure_group_of_limit(LimitKind limit_kind) {
    return limit_kind == LIMIT_GRID || limit_kind == LIMIT_COOPERATIVE ? GROUP_GRID
           : limit_kind == LIMIT_SHARED_MEMORY                         ? GROUP_SMEM
           : limit_kind == LIMIT_CLUSTER                               ? GROUP_CLUSTER
                                                                       : GROUP_BLOCK;
}

static Problem against(Cause cause, int64_t asked, int64_t limit) {
    return (Problem){.cause = asked > limit ? cause : CAUSE_NONE, .asked = asked, .limit = limit};
}

Dim3 attempt_block(const Attempt *attempt) {
    const bool takes_required =
        dim3_is_set(attempt->needs.required_block) && dim3_volume(attempt->config.block) == 1;
    return takes_required ? attempt->needs.required_block : attempt->config.block;
}

Dim3 attempt_cluster(const Attempt *attempt) {
    const bool takes_kernels =
        dim3_is_set(attempt->needs.cluster_dims) && !dim3_is_set(attempt->config.cluster);
    return takes_kernels ? attempt->needs.cluster_dims : attempt->config.cluster;
}

static Dim3 grid_in_blocks(const Attempt *attempt) {
    Dim3 grid = attempt->config.grid;
    for (size_t i = 0; attempt->needs.grid_counts_clusters && i < AXES; i++)
        if (grid.axis[i] != UNKNOWN)
            grid.axis[i] = figure_multiply(grid.axis[i], figure_max(attempt->needs.cluster_dims.axis[i], 1));
    return grid;
}

static Problem check_axes(Dim3 dims, Dim3 limits, Cause zero, Cause too_large) {
    Problem problem = {0};
    for (size_t i = AXES; i--;) {
        if (dims.axis[i] == 0)
            return (Problem){.cause = zero, .axis = i};
        if (dims.axis[i] > limits.axis[i])
            problem = (Problem){too_large, dims.axis[i], limits.axis[i], i};
    }
    return problem;
}

static Problem check_threads(const Attempt *attempt) {
    const Arch *arch = attempt->gpu->arch;
    const Needs *needs = &attempt->needs;
    const Dim3 block = attempt_block(attempt);
    const int64_t threads = dim3_least_volume(block);
    const Problem axes = check_axes(block, arch->max_block, CAUSE_BLOCK_ZERO, CAUSE_BLOCK_AXIS);
    if (threads > arch->max_threads_block)
        return against(CAUSE_BLOCK_THREADS, threads, arch->max_threads_block);
    if (axes.cause)
        return axes;
    if (dim3_is_set(needs->required_block) && dim3_is_known(block) &&
        !dim3_equals(block, needs->required_block))
        return (Problem){.cause = CAUSE_REQUIRED_BLOCK};
    if (needs->launch_bounds > 0 && threads > needs->launch_bounds)
        return against(CAUSE_LAUNCH_BOUNDS, threads, needs->launch_bounds);
    if (needs->registers > arch->max_regs_thread)
        return against(CAUSE_THREAD_REGISTERS, needs->registers, arch->max_regs_thread);
    return against(CAUSE_BLOCK_REGISTERS, block_registers(arch, needs->registers, threads), arch->regs_block);
}

static Problem check_shared_memory(const Attempt *attempt) {
    const LaunchConfig *config = &attempt->config;
    const int64_t fixed = figure_or_zero(attempt->needs.static_smem);
    const int64_t limit = smem_limit(attempt->gpu->arch, &attempt->needs, config->opt_in);
    const Problem total = against(CAUSE_SMEM, figure_add(fixed, figure_or_zero(config->dynamic_smem)), limit);
    if (total.cause || !config->opt_in || config->opt_in_bytes == UNKNOWN)
        return total;
    // An opt-in that is refused leaves the default limit in force.
    if (figure_add(fixed, config->opt_in_bytes) > limit)
        return total.asked > smem_limit(attempt->gpu->arch, &attempt->needs, false)
                   ? against(CAUSE_OPT_IN_TOO_HIGH, figure_add(fixed, config->opt_in_bytes), limit)
                   : total;
    return config->dynamic_smem > config->opt_in_bytes
               ? against(CAUSE_OPT_IN_TOO_LOW, config->dynamic_smem, config->opt_in_bytes)
               : total;
}

static bool knows_memory(const Gpu *gpu) {
    return gpu->sms && gpu->memory_bytes;
}

// The driver sets a stack aside for every thread that the whole GPU can hold, whatever the launch.
static int64_t stack_to_fill_memory(const Gpu *gpu) {
    const int64_t per_sm =
        knows_memory(gpu) ? gpu->memory_bytes / gpu->sms : gpu_least_memory_per_sm(gpu->number);
    return per_sm / (gpu->arch->max_warps_sm * WARP_THREADS);
}

int64_t attempt_safe_stack(const Attempt *attempt) {
    const Gpu *gpu = attempt->gpu;
    const int64_t by_memory = stack_to_fill_memory(gpu) * USABLE_MEMORY_PERCENT / 100;
    return figure_min(gpu->arch->max_local_thread - gpu->arch->local_reserved_thread,
                      knows_memory(gpu) ? by_memory : figure_max(by_memory, ALWAYS_SAFE_STACK_BYTES));
}

static Problem check_stack(const Attempt *attempt) {
    const Gpu *gpu = attempt->gpu;
    const int64_t stack = figure_or_zero(attempt->needs.stack);
    const Problem thread =
        against(CAUSE_THREAD_STACK, stack, gpu->arch->max_local_thread - gpu->arch->local_reserved_thread);
    if (thread.cause || (!knows_memory(gpu) && stack <= ALWAYS_SAFE_STACK_BYTES))
        return thread;
    if (knows_memory(gpu) && stack > stack_to_fill_memory(gpu))
        return against(CAUSE_DEVICE_STACK, stack, stack_to_fill_memory(gpu));
    return against(knows_memory(gpu) ? DOUBT_STACK_FILLS_MEMORY : DOUBT_MEMORY_UNKNOWN, stack,
                   attempt_safe_stack(attempt));
}

static Problem check_cluster_size(const Attempt *attempt, int64_t blocks) {
    const Arch *arch = attempt->gpu->arch;
    const int64_t allowed =
        attempt->config.non_portable_cluster ? arch->max_cluster_nonportable : arch->max_cluster_portable;
    const int64_t bound = attempt->needs.max_cluster > 0 ? attempt->needs.max_cluster : UNLIMITED;
    const Problem size =
        against(CAUSE_CLUSTER_SIZE, blocks, figure_min(bound, allowed == UNKNOWN ? UNLIMITED : allowed));
    return size.cause || allowed != UNKNOWN ? size
                                            : against(DOUBT_CLUSTER_SIZE, blocks, arch->max_cluster_portable);
}

int64_t attempt_safe_cluster(const Attempt *attempt) {
    const Arch *arch = attempt->gpu->arch;
    const bool is_raised = attempt->config.non_portable_cluster && arch->max_cluster_nonportable != UNKNOWN;
    return figure_min(is_raised ? arch->max_cluster_nonportable : arch->max_cluster_portable,
                      attempt->needs.max_cluster > 0 ? attempt->needs.max_cluster : UNLIMITED);
}

static Problem check_cluster(const Attempt *attempt) {
    const Dim3 cluster = attempt_cluster(attempt);
    const Dim3 grid = grid_in_blocks(attempt);
    const int64_t blocks = dim3_least_volume(cluster);
    if (dim3_equals(cluster, DIM3_NONE))
        return (Problem){.cause = attempt->needs.cluster_required ? CAUSE_CLUSTER_MISSING : CAUSE_NONE};
    if (!blocks)
        return (Problem){.cause = CAUSE_CLUSTER_ZERO};
    if (!attempt->gpu->arch->max_cluster_portable)
        return against(CAUSE_NO_CLUSTERS, blocks, 1);
    if (dim3_is_set(attempt->needs.cluster_dims) && !dim3_equals(cluster, attempt->needs.cluster_dims))
        return (Problem){.cause = CAUSE_CLUSTER_DIFFERS};
    const Problem size = check_cluster_size(attempt, blocks);
    for (size_t i = 0; i < AXES && !cause_is_failure(size.cause); i++)
        if (grid.axis[i] != UNKNOWN && cluster.axis[i] != UNKNOWN && grid.axis[i] % cluster.axis[i])
            return (Problem){CAUSE_CLUSTER_GRID, grid.axis[i], cluster.axis[i], i};
    return size;
}

Occupancy attempt_occupancy(const Attempt *attempt) {
    const int64_t threads = figure_max(dim3_least_volume(attempt_block(attempt)), 1);
    return occupancy_of(attempt->gpu->arch, &attempt->needs, threads, attempt->config.dynamic_smem);
}

int64_t attempt_resident_blocks(const Attempt *attempt) {
    const Arch *arch = attempt->gpu->arch;
    const int64_t blocks = attempt_occupancy(attempt).blocks_per_sm;
    const bool is_capped = dim3_is_set(attempt_cluster(attempt)) && arch->max_cluster_blocks_sm != UNKNOWN;
    return is_capped ? figure_min(blocks, arch->max_cluster_blocks_sm) : blocks;
}

int64_t attempt_safe_grid(const Attempt *attempt) {
    const int64_t cluster = dim3_is_set(attempt_cluster(attempt)) ? dim3_volume(attempt_cluster(attempt)) : 0;
    const int64_t resident =
        figure_min(attempt_resident_blocks(attempt), cluster ? ASSUMED_CLUSTER_BLOCKS_SM : UNLIMITED);
    const int64_t capacity = figure_multiply(resident, attempt->gpu->sms);
    const int64_t percent = cluster <= 2              ? 100
                            : cluster & (cluster - 1) ? ODD_CLUSTER_FILL_PERCENT
                                                      : EVEN_CLUSTER_FILL_PERCENT;
    const int64_t blocks = figure_multiply(capacity, percent) / 100;
    return cluster ? blocks - blocks % cluster : blocks;
}

static Problem check_cooperative(const Attempt *attempt) {
    const int64_t resident = attempt->config.cooperative ? attempt_resident_blocks(attempt) : 0;
    const int64_t blocks = dim3_least_volume(grid_in_blocks(attempt));
    if (attempt->config.cooperative && !attempt->gpu->arch->cooperative)
        return (Problem){.cause = CAUSE_NO_COOPERATION};
    // A block that no SM can hold has failed for another reason.
    if (!resident)
        return (Problem){0};
    if (!attempt->gpu->sms)
        return (Problem){dim3_is_known(attempt->config.grid) ? DOUBT_SMS_UNKNOWN : CAUSE_NONE, blocks,
                         resident, 0};
    const Problem grid =
        against(CAUSE_COOPERATIVE_GRID, blocks, figure_multiply(resident, attempt->gpu->sms));
    if (grid.cause && blocks <= figure_multiply(resident, attempt->gpu->most_sms))
        return against(DOUBT_VARIANT, blocks, grid.limit);
    return grid.cause ? grid : against(DOUBT_CLUSTER_LAYOUT, blocks, attempt_safe_grid(attempt));
}

Problem limits_check(const Attempt *attempt, LimitKind limit_kind) {
    const Arch *arch = attempt->gpu->arch;
    switch (limit_kind) {
    case LIMIT_THREADS:
        return check_threads(attempt);
    case LIMIT_GRID:
        return check_axes(grid_in_blocks(attempt), arch->max_grid, CAUSE_GRID_ZERO, CAUSE_GRID_AXIS);
    case LIMIT_SHARED_MEMORY:
        return check_shared_memory(attempt);
    case LIMIT_STACK:
        return check_stack(attempt);
    case LIMIT_PARAMETERS:
        return against(CAUSE_PARAMETERS, attempt->needs.parameter_bytes,
                       arch->max_param_bytes - arch->param_reserved_bytes);
    case LIMIT_CLUSTER:
        return check_cluster(attempt);
    default:
        return check_cooperative(attempt);
    }
}

bool attempt_fails(const Attempt *attempt) {
    for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT; limit_kind++)
        if (cause_is_failure(limits_check(attempt, limit_kind).cause))
            return true;
    return false;
}
