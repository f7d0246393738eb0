#include "gpu/advice.h"

// ptxas raises a smaller cap on registers to this or more.
enum { LEAST_REGISTER_CAP = 16 };

static Dim3 line_of(int64_t length) {
    return (Dim3){{length, 1, 1}};
}

// Upward, so that the grid still covers the work, unless that would pass its limit.
static Dim3 grid_of_clusters(const Attempt *attempt, Dim3 cluster) {
    Dim3 grid = attempt->config.grid;
    for (size_t i = 0; i < AXES; i++) {
        const int64_t most = attempt->gpu->arch->max_grid.axis[i];
        if (grid.axis[i] > 0 && cluster.axis[i] > 0)
            grid.axis[i] =
                figure_min(figure_round_up(grid.axis[i], cluster.axis[i]), most - most % cluster.axis[i]);
    }
    return grid;
}

static void set_cluster(Attempt *attempt, Dim3 cluster) {
    attempt->config.cluster = cluster;
    attempt->config.grid = grid_of_clusters(attempt, cluster);
    if (dim3_is_set(attempt->needs.cluster_dims))
        attempt->needs.cluster_dims = cluster;
}

Attempt fix_apply(const Attempt *attempt, Fix fix) {
    Attempt fixed = *attempt;
    LaunchConfig *config = &fixed.config;
    Needs *needs = &fixed.needs;
    switch (fix.kind) {
    case FIX_THREADS:
        config->block = line_of(fix.value);
        break;
    case FIX_BLOCK_AXIS:
        config->block.axis[fix.axis] = fix.value;
        break;
    case FIX_REGISTERS:
        needs->registers = fix.value;
        break;
    case FIX_GRID_AXIS:
        config->grid.axis[fix.axis] = fix.value;
        break;
    case FIX_GRID_BLOCKS:
        config->grid = line_of(fix.value);
        needs->grid_counts_clusters = false;
        break;
    case FIX_DYNAMIC_SMEM:
        config->dynamic_smem = fix.value;
        config->opt_in_bytes = UNKNOWN;
        break;
    case FIX_STATIC_SMEM:
        needs->static_smem = fix.value;
        config->opt_in_bytes = UNKNOWN;
        break;
    case FIX_STACK:
        needs->stack = fix.value;
        break;
    case FIX_PARAMETERS:
        needs->parameter_bytes = fix.value;
        break;
    case FIX_CLUSTER_BLOCKS:
        set_cluster(&fixed, line_of(fix.value));
        break;
    case FIX_LAUNCH_BOUNDS:
        // ptxas then keeps the registers within the bounds, but for those of other files.
        needs->launch_bounds = fix.value;
        if (!needs->calls_across_files)
            needs->registers =
                figure_min(needs->registers, registers_for_threads(attempt->gpu->arch, fix.value));
        break;
    case FIX_OPT_IN:
        config->opt_in = true;
        config->opt_in_bytes = fix.value;
        break;
    case FIX_BLOCK_SHAPE:
        config->block = fix.dims;
        break;
    case FIX_GRID_SHAPE:
        config->grid = fix.dims;
        break;
    case FIX_CLUSTER_SHAPE:
        config->cluster = fix.dims;
        break;
    case FIX_NON_PORTABLE:
        config->non_portable_cluster = true;
        break;
    case FIX_NOT_COOPERATIVE:
        config->cooperative = false;
        break;
    case FIX_SKIP_EMPTY:
        // The launches that are left have at least one block.
        for (size_t i = 0; i < AXES; i++)
            config->grid.axis[i] += !config->grid.axis[i];
        break;
    }
    return fixed;
}

typedef struct {
    const Attempt *attempt;
    LimitKind limit_kind;
    Fixes fixes;
} Advisor;

static void offer(Advisor *advisor, Fix fix) {
    const Attempt fixed = fix_apply(advisor->attempt, fix);
    if (limits_check(&fixed, advisor->limit_kind).cause == CAUSE_NONE)
        advisor->fixes.items[advisor->fixes.count++] = fix;
}

static void offer_value(Advisor *advisor, FixKind kind, int64_t value) {
    if (value > 0 || (!value && (kind == FIX_DYNAMIC_SMEM || kind == FIX_STATIC_SMEM)))
        offer(advisor, (Fix){.kind = kind, .value = value});
}

static void offer_shape(Advisor *advisor, FixKind kind, Dim3 dims) {
    offer(advisor, (Fix){.kind = kind, .dims = dims});
}

static Dim3 clamped(Dim3 dims, Dim3 limits) {
    for (size_t i = 0; i < AXES; i++)
        dims.axis[i] = dims.axis[i] ? figure_min(dims.axis[i], limits.axis[i]) : 1;
    return dims;
}

static void advise_threads(Advisor *advisor, Problem problem) {
    const Attempt *attempt = advisor->attempt;
    const Arch *arch = attempt->gpu->arch;
    const int64_t threads = dim3_least_volume(attempt_block(attempt));
    if (dim3_is_set(attempt->needs.required_block))
        offer_shape(advisor, FIX_BLOCK_SHAPE, attempt->needs.required_block);
    else if (problem.cause == CAUSE_BLOCK_ZERO)
        offer_shape(advisor, FIX_BLOCK_SHAPE, clamped(attempt->config.block, arch->max_block));
    else if (problem.cause == CAUSE_BLOCK_AXIS)
        offer(advisor, (Fix){.kind = FIX_BLOCK_AXIS, .value = problem.limit, .axis = problem.axis});
    if (!advisor->fixes.count && !dim3_is_set(attempt->needs.required_block))
        offer_value(advisor, FIX_THREADS, kernel_max_threads(arch, &attempt->needs));
    if (problem.cause == CAUSE_LAUNCH_BOUNDS)
        offer_value(advisor, FIX_LAUNCH_BOUNDS, threads);
    if (problem.cause == CAUSE_BLOCK_REGISTERS || problem.cause == CAUSE_THREAD_REGISTERS)
        offer_value(advisor, FIX_REGISTERS, registers_for_threads(arch, threads));
}

static void advise_grid(Advisor *advisor, Problem problem) {
    const Attempt *attempt = advisor->attempt;
    Dim3 limits = attempt->gpu->arch->max_grid;
    for (size_t i = 0; attempt->needs.grid_counts_clusters && i < AXES; i++)
        limits.axis[i] /= figure_max(attempt->needs.cluster_dims.axis[i], 1);
    if (problem.cause == CAUSE_GRID_ZERO)
        offer(advisor, (Fix){.kind = FIX_SKIP_EMPTY});
    if (problem.cause == CAUSE_GRID_AXIS && limits.axis[problem.axis])
        offer(advisor,
              (Fix){.kind = FIX_GRID_AXIS, .value = limits.axis[problem.axis], .axis = problem.axis});
    if (!advisor->fixes.count)
        offer_shape(advisor, FIX_GRID_SHAPE, clamped(attempt->config.grid, limits));
}

static void advise_shared_memory(Advisor *advisor, Problem problem) {
    const Attempt *attempt = advisor->attempt;
    const int64_t dynamic = figure_or_zero(attempt->config.dynamic_smem);
    offer_value(advisor, FIX_OPT_IN, dynamic);
    if (problem.cause != CAUSE_SMEM)
        return;
    offer_value(advisor, FIX_DYNAMIC_SMEM, problem.limit - figure_or_zero(attempt->needs.static_smem));
    // A kernel that was opted in only by its size may not be once it is smaller.
    const Needs smaller = {.static_smem = problem.limit - dynamic};
    offer_value(advisor, FIX_STATIC_SMEM,
                smem_limit(attempt->gpu->arch, &smaller, attempt->config.opt_in) - dynamic);
}

static void advise_cluster(Advisor *advisor, Problem problem) {
    const Attempt *attempt = advisor->attempt;
    const Arch *arch = attempt->gpu->arch;
    if (!arch->max_cluster_portable)
        offer_shape(advisor, FIX_CLUSTER_SHAPE, DIM3_NONE);
    else if (problem.cause == CAUSE_CLUSTER_DIFFERS)
        offer_shape(advisor, FIX_CLUSTER_SHAPE, attempt->needs.cluster_dims);
    else if (problem.cause == CAUSE_CLUSTER_ZERO)
        offer_shape(advisor, FIX_CLUSTER_SHAPE, clamped(attempt->config.cluster, arch->max_grid));
    else if (problem.cause == CAUSE_CLUSTER_MISSING)
        offer_shape(advisor, FIX_CLUSTER_SHAPE, line_of(1));
    else if (problem.cause == CAUSE_CLUSTER_GRID)
        offer_shape(advisor, FIX_GRID_SHAPE, grid_of_clusters(attempt, attempt_cluster(attempt)));
    // That may have left a second fault, and the largest sure cluster has none.
    if (!advisor->fixes.count)
        offer_value(advisor, FIX_CLUSTER_BLOCKS, attempt_safe_cluster(attempt));
    offer(advisor, (Fix){.kind = FIX_NON_PORTABLE});
}

Fixes advice_for(const Attempt *attempt, LimitKind limit_kind) {
    Advisor advisor = {.attempt = attempt, .limit_kind = limit_kind};
    const Problem problem = limits_check(attempt, limit_kind);
    switch (problem.cause ? limit_kind : LIMIT_KIND_COUNT) {
    case LIMIT_THREADS:
        advise_threads(&advisor, problem);
        break;
    case LIMIT_GRID:
        advise_grid(&advisor, problem);
        break;
    case LIMIT_SHARED_MEMORY:
        advise_shared_memory(&advisor, problem);
        break;
    case LIMIT_STACK:
        offer_value(&advisor, FIX_STACK, attempt_safe_stack(attempt));
        break;
    case LIMIT_PARAMETERS:
        offer_value(&advisor, FIX_PARAMETERS, problem.limit);
        break;
    case LIMIT_CLUSTER:
        advise_cluster(&advisor, problem);
        break;
    case LIMIT_COOPERATIVE:
        offer_value(&advisor, FIX_GRID_BLOCKS, attempt_safe_grid(attempt));
        if (cause_is_failure(problem.cause) && !advisor.fixes.count)
            offer(&advisor, (Fix){.kind = FIX_NOT_COOPERATIVE});
        break;
    case LIMIT_KIND_COUNT:
        break;
    }
    return advisor.fixes;
}

static bool gains(const Attempt *attempt, FixKind kind, int64_t value) {
    const Attempt fixed = fix_apply(attempt, (Fix){.kind = kind, .value = value});
    return attempt_occupancy(&fixed).blocks_per_sm > attempt_occupancy(attempt).blocks_per_sm;
}

// Less of anything never loses a block, so the largest value that gains one is found by halving.
static void offer_cut(const Attempt *attempt, FixKind kind, int64_t least, int64_t now, Fixes *fixes) {
    if (least >= now || !gains(attempt, kind, least))
        return;
    while (now - least > 1) {
        const int64_t middle = least + (now - least) / 2;
        *(gains(attempt, kind, middle) ? &least : &now) = middle;
    }
    fixes->items[fixes->count++] = (Fix){.kind = kind, .value = least};
}

Fixes advice_for_occupancy(const Attempt *attempt) {
    Fixes fixes = {0};
    offer_cut(attempt, FIX_REGISTERS, attempt->gpu->arch->regs_by_block ? 1 : LEAST_REGISTER_CAP,
              attempt->needs.registers, &fixes);
    offer_cut(attempt, FIX_DYNAMIC_SMEM, 0, attempt->config.dynamic_smem, &fixes);
    offer_cut(attempt, FIX_STATIC_SMEM, 0, attempt->needs.static_smem, &fixes);
    if (!dim3_is_set(attempt->needs.required_block))
        offer_cut(attempt, FIX_THREADS, WARP_THREADS, dim3_least_volume(attempt->config.block), &fixes);
    return fixes;
}

Fixes advice_to_reach(const Attempt *attempt, double fraction) {
    static const FixKind kinds[] = {FIX_REGISTERS, FIX_DYNAMIC_SMEM, FIX_STATIC_SMEM};
    Fixes fixes = {0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        Attempt cut = *attempt;
        Fix last = {0};
        for (bool gained = true; gained && attempt_occupancy(&cut).fraction < fraction;) {
            const Fixes steps = advice_for_occupancy(&cut);
            gained = false;
            for (size_t i = 0; i < steps.count; i++) {
                gained |= steps.items[i].kind == kinds[k];
                last = steps.items[i].kind == kinds[k] ? steps.items[i] : last;
            }
            cut = gained ? fix_apply(&cut, last) : cut;
        }
        if (attempt_occupancy(&cut).fraction >= fraction)
            fixes.items[fixes.count++] = last;
    }
    return fixes;
}
