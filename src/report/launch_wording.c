#include "report/launch_wording.h"

#include <inttypes.h>

#include "util/text.h"

#define INVALID_VALUE "cudaErrorInvalidValue", "invalid argument"
#define OUT_OF_RESOURCES "cudaErrorLaunchOutOfResources", "too many resources requested for launch"
#define BAD_CLUSTER                                                                                          \
    "cudaErrorInvalidClusterSize", "a kernel launch error has occurred due to cluster misconfiguration"
#define OUT_OF_MEMORY "cudaErrorMemoryAllocation", "out of memory"
#define TOO_MANY_BLOCKS "cudaErrorCooperativeLaunchTooLarge", "too many blocks in cooperative launch"
#define NO_ERROR_KNOWN NULL, NULL

const CauseWords cause_words[CAUSE_COUNT] = {
    [CAUSE_BLOCK_ZERO] = {"the block is empty", INVALID_VALUE},
    [CAUSE_BLOCK_THREADS] = {"too many threads in a block", INVALID_VALUE},
    [CAUSE_BLOCK_AXIS] = {"a dimension of the block is too large", INVALID_VALUE},
    [CAUSE_REQUIRED_BLOCK] = {"the block is not the one that it requires", INVALID_VALUE},
    [CAUSE_LAUNCH_BOUNDS] = {"the block is past its launch bounds", INVALID_VALUE},
    [CAUSE_THREAD_REGISTERS] = {"too many registers in a thread", OUT_OF_RESOURCES},
    [CAUSE_BLOCK_REGISTERS] = {"too many registers", OUT_OF_RESOURCES},
    [CAUSE_GRID_ZERO] = {"the grid is empty", INVALID_VALUE},
    [CAUSE_GRID_AXIS] = {"a dimension of the grid is too large", INVALID_VALUE},
    [CAUSE_SMEM] = {"too much shared memory", INVALID_VALUE},
    [CAUSE_OPT_IN_TOO_LOW] = {"its shared memory opt-in is too small", INVALID_VALUE},
    [CAUSE_OPT_IN_TOO_HIGH] = {"its shared memory opt-in is too large", INVALID_VALUE},
    [CAUSE_THREAD_STACK] = {"its stack is too large", INVALID_VALUE},
    [CAUSE_DEVICE_STACK] = {"its stacks exceed the GPU's memory", OUT_OF_MEMORY},
    [CAUSE_PARAMETERS] = {"its parameters are too large", NO_ERROR_KNOWN},
    [CAUSE_NO_CLUSTERS] = {"the GPU has no clusters", BAD_CLUSTER},
    [CAUSE_CLUSTER_MISSING] = {"it requires a cluster", BAD_CLUSTER},
    [CAUSE_CLUSTER_DIFFERS] = {"the cluster is not the kernel's", BAD_CLUSTER},
    [CAUSE_CLUSTER_ZERO] = {"the cluster is empty", BAD_CLUSTER},
    [CAUSE_CLUSTER_SIZE] = {"too many blocks in a cluster", BAD_CLUSTER},
    [CAUSE_CLUSTER_GRID] = {"the cluster does not divide the grid", BAD_CLUSTER},
    [CAUSE_NO_COOPERATION] = {"the GPU has no cooperative launch", NO_ERROR_KNOWN},
    [CAUSE_COOPERATIVE_GRID] = {"the cooperative grid is too large", TOO_MANY_BLOCKS},
    [DOUBT_STACK_FILLS_MEMORY] = {"its stacks take nearly all the GPU's memory", OUT_OF_MEMORY},
    [DOUBT_MEMORY_UNKNOWN] = {"its stacks may exceed the GPU's memory, which is unknown", OUT_OF_MEMORY},
    [DOUBT_CLUSTER_SIZE] = {"the largest non-portable cluster is unknown", BAD_CLUSTER},
    [DOUBT_SMS_UNKNOWN] = {"a cooperative launch needs the SM count", TOO_MANY_BLOCKS},
    [DOUBT_CLUSTER_LAYOUT] = {"the chip's layout decides whether its clusters all fit", TOO_MANY_BLOCKS},
    [DOUBT_VARIANT] = {"the cooperative grid fits only some GPUs of that name", TOO_MANY_BLOCKS},
};

#define SAY(...) string_printf(arena, __VA_ARGS__)
#define GROUPED(number) number_grouped(arena, number)
#define DIMS(dims) dim3_text(arena, dims)

static const char axis_names[] = "xyz";

static const char *block_phrase(Arena *arena, Dim3 block) {
    const int64_t threads = dim3_least_volume(block);
    if (block.axis[1] == 1 && block.axis[2] == 1 && threads == block.axis[0])
        return SAY("the block is %" PRId64 " threads", threads);
    const bool is_exact = dim3_is_known(block) && threads < INT64_MAX;
    return SAY("block %s is %s%" PRId64 " threads", DIMS(block), is_exact ? "" : "at least ", threads);
}

static const char *registers_arithmetic(Arena *arena, const Attempt *attempt, Problem problem) {
    const Dim3 block = attempt_block(attempt);
    const int64_t plain = figure_multiply(attempt->needs.registers, dim3_least_volume(block));
    const char *rounding = plain == problem.asked ? "" : SAY("%s, allocated as ", GROUPED(plain));
    return SAY("%s at %" PRId64 " registers each: %s%s registers, and a block may have %s",
               block_phrase(arena, block), attempt->needs.registers, rounding, GROUPED(problem.asked),
               GROUPED(problem.limit));
}

static const char *smem_arithmetic(Arena *arena, const Attempt *attempt, Problem problem) {
    const bool could_opt_in = problem.limit < attempt->gpu->arch->smem_block_optin;
    return SAY(
        "%s static + %s dynamic = %s bytes, and a block may have %s%s",
        GROUPED(figure_or_zero(attempt->needs.static_smem)),
        GROUPED(figure_or_zero(attempt->config.dynamic_smem)), GROUPED(problem.asked), GROUPED(problem.limit),
        could_opt_in ? SAY(" without the opt-in, %s with it", GROUPED(attempt->gpu->arch->smem_block_optin))
                     : "");
}

static const char *stacks_arithmetic(Arena *arena, const Attempt *attempt, Problem problem) {
    const Gpu *gpu = attempt->gpu;
    const int64_t threads = gpu->arch->max_warps_sm * WARP_THREADS;
    const int64_t per_sm = figure_multiply(problem.asked, threads);
    if (problem.cause == DOUBT_MEMORY_UNKNOWN)
        return SAY("%s bytes of stack x %" PRId64 " resident threads = %s MiB for each SM",
                   GROUPED(problem.asked), threads, GROUPED(per_sm >> 20));
    return SAY("%s bytes of stack x %" PRId64 " resident threads x %" PRId64
               " SMs = %s MiB, and the GPU has %s MiB",
               GROUPED(problem.asked), threads, gpu->sms, GROUPED(figure_multiply(per_sm, gpu->sms) >> 20),
               GROUPED(gpu->memory_bytes >> 20));
}

static const char *cluster_arithmetic(Arena *arena, const Attempt *attempt, Problem problem) {
    const char *cluster = DIMS(attempt_cluster(attempt));
    switch (problem.cause) {
    case CAUSE_NO_CLUSTERS:
        return SAY("the cluster is %s, and clusters need sm_90 or later", cluster);
    case CAUSE_CLUSTER_MISSING:
        return "the kernel has __cluster_dims__ with no size, and the launch gives none";
    case CAUSE_CLUSTER_DIFFERS:
        return SAY("the launch's cluster is %s, and the kernel was compiled for %s", cluster,
                   DIMS(attempt->needs.cluster_dims));
    case CAUSE_CLUSTER_ZERO:
        return SAY("cluster %s has a dimension of 0", cluster);
    case CAUSE_CLUSTER_GRID:
        return SAY("the grid's %c is %s, which is not a multiple of the cluster's %s",
                   axis_names[problem.axis], GROUPED(problem.asked), GROUPED(problem.limit));
    default:
        return SAY("cluster %s is %s blocks, and %s %s", cluster, GROUPED(problem.asked),
                   problem.cause == DOUBT_CLUSTER_SIZE           ? "the most that is known to run is"
                   : problem.limit == attempt->needs.max_cluster ? "its __launch_bounds__ allow"
                                                                 : "a cluster may have",
                   GROUPED(problem.limit));
    }
}

static const char *cooperative_arithmetic(Arena *arena, const Attempt *attempt, Problem problem) {
    const int64_t resident = attempt_resident_blocks(attempt);
    const char *grid = SAY("the grid has %s blocks", GROUPED(problem.asked));
    if (problem.cause == DOUBT_SMS_UNKNOWN)
        return SAY("%s, and an SM holds %" PRId64 ": it needs at least %s SMs", grid, resident,
                   GROUPED(figure_round_up(problem.asked, resident) / figure_max(resident, 1)));
    return SAY("%s, and %" PRId64 " per SM x %" PRId64 " SMs = %s can be resident%s", grid, resident,
               attempt->gpu->sms, GROUPED(figure_multiply(resident, attempt->gpu->sms)),
               problem.cause == DOUBT_CLUSTER_LAYOUT ? ", less the SMs that whole clusters leave over"
               : problem.cause == DOUBT_VARIANT
                   ? SAY(" on the smallest; the largest has %" PRId64 " SMs", attempt->gpu->most_sms)
                   : "");
}

const char *wording_of_problem(Arena *arena, const Attempt *attempt, Problem problem) {
    const Dim3 block = attempt_block(attempt);
    const char *asked = GROUPED(problem.asked);
    const char *limit = GROUPED(problem.limit);
    const char axis = axis_names[problem.axis];
    switch (problem.cause) {
    case CAUSE_BLOCK_ZERO:
        return SAY("block %s has %c = 0, and each dimension must be at least 1", DIMS(block), axis);
    case CAUSE_BLOCK_THREADS:
        return SAY("%s, and a block may have %" PRId64, block_phrase(arena, block), problem.limit);
    case CAUSE_BLOCK_AXIS:
        return SAY("block %s has %c = %s, and the most is %s", DIMS(block), axis, asked, limit);
    case CAUSE_REQUIRED_BLOCK:
        return SAY("the block is %s, and the kernel was compiled for %s", DIMS(block),
                   DIMS(attempt->needs.required_block));
    case CAUSE_LAUNCH_BOUNDS:
        return SAY("%s, and the kernel has __launch_bounds__(%" PRId64 ")", block_phrase(arena, block),
                   problem.limit);
    case CAUSE_THREAD_REGISTERS:
        return SAY("it uses %s registers, and a thread may have %s", asked, limit);
    case CAUSE_BLOCK_REGISTERS:
        return registers_arithmetic(arena, attempt, problem);
    case CAUSE_GRID_ZERO:
        return SAY("grid %s has %c = 0, and each dimension must be at least 1", DIMS(attempt->config.grid),
                   axis);
    case CAUSE_GRID_AXIS:
        return SAY("grid %s has %s blocks in %c, and the most is %s", DIMS(attempt->config.grid), asked, axis,
                   limit);
    case CAUSE_SMEM:
        return smem_arithmetic(arena, attempt, problem);
    case CAUSE_OPT_IN_TOO_LOW:
        return SAY("the launch asks for %s dynamic bytes, and the opt-in is for %s", asked, limit);
    case CAUSE_OPT_IN_TOO_HIGH:
        return SAY("with the static shared memory the opt-in comes to %s bytes, and is refused above %s",
                   asked, limit);
    case CAUSE_THREAD_STACK:
        return SAY("its stack is %s bytes, and a thread may have %s", asked, limit);
    case CAUSE_DEVICE_STACK:
    case DOUBT_STACK_FILLS_MEMORY:
    case DOUBT_MEMORY_UNKNOWN:
        return stacks_arithmetic(arena, attempt, problem);
    case CAUSE_PARAMETERS:
        return SAY("its parameters are %s bytes, and a kernel may have %s%s", asked, limit,
                   attempt->gpu->arch->param_reserved_bytes
                       ? ": they share 256 bytes of shared memory with 16 of the system's"
                       : "");
    case CAUSE_NO_COOPERATION:
        return "cooperative launches need sm_60 or later";
    case CAUSE_COOPERATIVE_GRID:
    case DOUBT_SMS_UNKNOWN:
    case DOUBT_CLUSTER_LAYOUT:
    case DOUBT_VARIANT:
        return cooperative_arithmetic(arena, attempt, problem);
    default:
        return cluster_arithmetic(arena, attempt, problem);
    }
}

// nvlink refuses a function that has more registers than its caller's cap.
static const char *way_to_cap(Arena *arena, const Attempt *attempt, const char *registers) {
    const Needs *needs = &attempt->needs;
    if (needs->caps_registers)
        return SAY("__maxnreg__(%s) in place of the cap that it has%s", registers,
                   needs->calls_across_files
                       ? SAY(", and -maxrregcount=%s for the files whose functions it calls", registers)
                       : "");
    if (needs->calls_across_files)
        return SAY("-maxrregcount=%s, for its own file and for those whose functions it calls", registers);
    return SAY("__launch_bounds__(%" PRId64 ") or -maxrregcount=%s",
               dim3_least_volume(attempt_block(attempt)), registers);
}

const char *wording_of_fix(Arena *arena, const Attempt *attempt, Fix fix) {
    // Figures that are to be typed have no separators.
    const char *value = SAY("%" PRId64, fix.value);
    switch (fix.kind) {
    case FIX_THREADS:
        return SAY("use at most %s threads per block", value);
    case FIX_BLOCK_AXIS:
        return SAY("use at most %s for the block's %c", value, axis_names[fix.axis]);
    case FIX_REGISTERS:
        return SAY("cap it at %s registers with %s; it may then spill", value,
                   way_to_cap(arena, attempt, value));
    case FIX_SKIP_EMPTY:
        return "skip the launch when there is no work";
    case FIX_GRID_AXIS:
        return SAY("use at most %s for the grid's %c", value, axis_names[fix.axis]);
    case FIX_GRID_BLOCKS:
        return SAY("use at most %s blocks in the grid", value);
    case FIX_DYNAMIC_SMEM:
        return SAY("use at most %s bytes of dynamic shared memory", value);
    case FIX_STATIC_SMEM:
        return SAY("use at most %s bytes of static shared memory", value);
    case FIX_STACK:
        return SAY("use at most %s bytes of stack: move large local arrays to global memory", value);
    case FIX_PARAMETERS:
        return SAY("use at most %s bytes of parameters: pass a pointer to the rest", value);
    case FIX_CLUSTER_BLOCKS:
        return SAY("use at most %s blocks per cluster, in a shape that divides the grid", value);
    case FIX_LAUNCH_BOUNDS:
        return SAY("raise its bounds to __launch_bounds__(%s); it may then spill", value);
    case FIX_OPT_IN:
        return SAY(
            "opt in with cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, %s)",
            value);
    case FIX_BLOCK_SHAPE:
        return SAY("use a block of %s", DIMS(fix.dims));
    case FIX_GRID_SHAPE:
        return SAY("use a grid of %s", DIMS(fix.dims));
    case FIX_CLUSTER_SHAPE:
        return dim3_is_set(fix.dims) ? SAY("use a cluster of %s", DIMS(fix.dims))
                                     : "launch it without a cluster";
    case FIX_NON_PORTABLE:
        return "allow it with cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, "
               "1)";
    default:
        return "use an ordinary launch on this GPU";
    }
}

const char *wording_of_callers_fix(Arena *arena, const Attempt *attempt, Fix fix) {
    const Needs *needs = &attempt->needs;
    switch (fix.kind) {
    case FIX_REGISTERS:
        // A kernel's own bounds or cap override the option.
        return needs->launch_bounds > 0 || needs->caps_registers
                   ? ""
                   : SAY("compile with -maxrregcount=%" PRId64 "; it may then spill", fix.value);
    case FIX_LAUNCH_BOUNDS:
    case FIX_OPT_IN:
    case FIX_NON_PORTABLE:
    case FIX_NOT_COOPERATIVE:
        return "";
    case FIX_STATIC_SMEM:
    case FIX_DYNAMIC_SMEM:
        return SAY("choose arguments, such as a tile's size, that %s", wording_of_fix(arena, attempt, fix));
    default:
        return wording_of_fix(arena, attempt, fix);
    }
}

const char *wording_of_step(Arena *arena, const Attempt *attempt, Fix step) {
    const Attempt fixed = fix_apply(attempt, step);
    const Occupancy gained = attempt_occupancy(&fixed);
    const char *change = step.kind == FIX_REGISTERS ? SAY("use at most %" PRId64 " registers", step.value)
                                                    : wording_of_fix(arena, attempt, step);
    return SAY("%s for %" PRId64 " blocks per SM (%s)", change, gained.blocks_per_sm,
               wording_of_fraction(arena, gained.fraction));
}

const char *wording_of_fraction(Arena *arena, double fraction) {
    return SAY("%.3g%%", fraction * 100);
}
