#include "report/explain.h"

#include <inttypes.h>

#include "report/launch_wording.h"
#include "report/short_names.h"
#include "report/text.h"
#include "util/text.h"

enum { CHART_ROWS = 16, CHART_WIDTH = 32 };

static const char *const limiter_names[LIMITER_COUNT] = {"warps", "registers", "shared memory", "block slots",
                                                         "barriers"};

static void write_resource(const Report *report, const char *name, int64_t asked, int64_t allocated,
                           int64_t limit, int64_t counted) {
    Arena *arena = report->arena;
    const char *room = counted > limit ? string_printf(arena, "%" PRId64 " over", counted - limit)
                                       : text_of_figure(arena, limit - counted);
    fprintf(report->out, "  %-21s %9s %10s %9s %11s\n", name, text_of_figure(arena, asked),
            text_of_figure(arena, allocated), text_of_figure(arena, limit), room);
}

static void write_resources(const Report *report, const Attempt *attempt) {
    const Arch *arch = attempt->gpu->arch;
    const Needs *needs = &attempt->needs;
    const int64_t threads = dim3_volume(attempt_block(attempt));
    const int64_t smem = figure_add(figure_or_zero(needs->static_smem), attempt->config.dynamic_smem);
    fprintf(report->out, "  %-21s %9s %10s %9s %11s\n", "", "asked", "allocated", "limit", "room left");
    if (threads != UNKNOWN)
        write_resource(report, "threads per block", threads, figure_round_up(threads, WARP_THREADS),
                       needs->launch_bounds > 0 ? figure_min(needs->launch_bounds, arch->max_threads_block)
                                                : arch->max_threads_block,
                       threads);
    if (threads != UNKNOWN && needs->registers != UNKNOWN) {
        const int64_t allocated = block_registers(arch, needs->registers, threads);
        write_resource(report, "registers per block", figure_multiply(needs->registers, threads), allocated,
                       arch->regs_block, allocated);
    }
    if (needs->registers != UNKNOWN)
        write_resource(report, "registers per thread", needs->registers, needs->registers,
                       arch->max_regs_thread, needs->registers);
    write_resource(report, "shared memory, bytes", smem, block_smem(arch, smem),
                   smem_limit(arch, needs, attempt->config.opt_in), smem);
    if (needs->stack > 0)
        write_resource(report, "stack, bytes", needs->stack, needs->stack,
                       arch->max_local_thread - arch->local_reserved_thread, needs->stack);
    if (needs->parameter_bytes > 0)
        write_resource(report, "parameters, bytes", needs->parameter_bytes, needs->parameter_bytes,
                       arch->max_param_bytes - arch->param_reserved_bytes, needs->parameter_bytes);
}

static void write_residency(const Report *report, const Attempt *attempt) {
    Arena *arena = report->arena;
    const Occupancy occupancy = attempt_occupancy(attempt);
    Text binding = {.arena = arena};
    Text all = {.arena = arena};
    for (Limiter i = 0; i < LIMITER_COUNT; i++) {
        if (occupancy.blocks_by[i] == occupancy.blocks_per_sm)
            text_add_item(&binding, " and ", limiter_names[i]);
        if (occupancy.blocks_by[i] != UNLIMITED)
            text_add_item(&all, ", ",
                          string_printf(arena, "%s %" PRId64, limiter_names[i], occupancy.blocks_by[i]));
    }
    fprintf(report->out,
            "  %" PRId64 " block%s per SM, %s occupancy, limited by %s\n  blocks allowed by: %s\n",
            occupancy.blocks_per_sm, plural(occupancy.blocks_per_sm),
            wording_of_fraction(arena, occupancy.fraction), text_string(&binding), text_string(&all));
    const Fixes steps = advice_for_occupancy(attempt);
    for (size_t i = 0; i < steps.count; i++)
        fprintf(report->out, "  %s %s\n",
                i ? "            or:" : "to gain a block:", wording_of_step(arena, attempt, steps.items[i]));
}

static void write_bar(const Report *report, const Attempt *attempt, int64_t threads, const char *mark) {
    const Attempt sized = fix_apply(attempt, (Fix){.kind = FIX_THREADS, .value = threads});
    const Occupancy occupancy = attempt_occupancy(&sized);
    fprintf(report->out, "  %6" PRId64 " |", threads);
    if (limits_check(&sized, LIMIT_THREADS).cause || limits_check(&sized, LIMIT_SHARED_MEMORY).cause) {
        fprintf(report->out, " cannot launch%s\n", mark);
        return;
    }
    for (int32_t i = 0; i < CHART_WIDTH; i++)
        fputc(i + 0.5 <= occupancy.fraction * CHART_WIDTH ? '#' : ' ', report->out);
    fprintf(report->out, "| %5s%s\n", wording_of_fraction(report->arena, occupancy.fraction), mark);
}

static void write_chart(const Report *report, const Attempt *attempt, int64_t max_threads) {
    const int64_t limit = attempt->gpu->arch->max_threads_block;
    const int64_t step = max_threads * 2 <= limit ? WARP_THREADS : limit / CHART_ROWS;
    const int64_t own = dim3_volume(attempt->config.block);
    fputs("\n  occupancy by block size\n", report->out);
    for (int64_t threads = step; threads <= limit && threads - step <= max_threads; threads += step) {
        if (own > threads - step && own < threads)
            write_bar(report, attempt, own, "  <- this launch");
        write_bar(report, attempt, threads, own == threads ? "  <- this launch" : "");
    }
}

static void write_blind_spots(const Report *report, const Attempt *attempt, const KernelResult *kernel) {
    Text unseen = {.arena = report->arena};
    if (kernel->needs.registers == UNKNOWN)
        text_add(&unseen, "its registers (give --registers)");
    if (kernel->needs.launch_bounds <= 0)
        text_add_item(&unseen, ", ", "launch bounds");
    if (!attempt->config.dynamic_smem)
        text_add_item(&unseen, ", ", "dynamic shared memory");
    text_add_item(&unseen, ", or ", "the block really launched");
    fprintf(report->out, "\n  note: %s cannot show %s\n",
            kernel->basis == BASIS_LOG ? "a log" : "these figures", text_string(&unseen));
    if (attempt->gpu->arch->param_reserved_bytes && kernel->needs.parameter_bytes <= 0)
        fputs(
            "  note: on 1.x parameters live in shared memory, and share 256 bytes with 16 of the system's:\n"
            "        240 bytes (30 pointers) fit, and more do not. Give --parameters to check.\n",
            report->out);
    if (kernel->caveat)
        fprintf(report->out, "  note: %s\n", string_printable(report->arena, kernel->caveat));
}

bool explain_needs_registers(const KernelResult *kernel, const Gpu *gpu) {
    const LaunchResult *launch = &kernel->launches.items[0];
    return kernel->needs.registers == UNKNOWN && kernel->max_threads != UNKNOWN &&
           launch->verdict != VERDICT_FAILS &&
           (launch->launch.config.cooperative || launch->max_registers < gpu->arch->max_regs_thread);
}

// What the answer rests on that was not given, as " if ... (give --registers)".
static const char *provisos(Arena *arena, const KernelResult *kernel, const Gpu *gpu,
                            bool knows_static_smem) {
    const LaunchResult *launch = &kernel->launches.items[0];
    const LaunchConfig *config = &launch->launch.config;
    const int64_t smem_left = launch->max_dynamic_smem - config->dynamic_smem;
    Text terms = {.arena = arena};
    Text options = {.arena = arena};
    if (explain_needs_registers(kernel, gpu)) {
        text_add(&terms, config->cooperative
                             ? "few enough registers"
                             : string_printf(arena, "at most %" PRId64 " registers",
                                             dim3_is_known(config->block)
                                                 ? launch->max_registers
                                                 : registers_for_threads(gpu->arch, kernel->max_threads)));
        text_add(&options, "--registers");
    }
    if (!knows_static_smem && config->dynamic_smem > 0 && smem_left < gpu->arch->smem_block_default) {
        text_add_item(&terms, " and ",
                      string_printf(arena, "at most %s bytes of static shared memory",
                                    number_grouped(arena, smem_left)));
        text_add_item(&options, " and ", "--static-smem");
    }
    if (dim3_volume(config->cluster) > 1 && !dim3_is_known(config->grid)) {
        text_add_item(&terms, " and ", "a grid of whole clusters");
        text_add_item(&options, " and ", "--grid");
    }
    if (!terms.length && kernel->needs.registers == UNKNOWN)
        return " with any number of registers";
    return terms.length
               ? string_printf(arena, " if it has %s (give %s)", text_string(&terms), text_string(&options))
               : "";
}

static const char *outcome(Arena *arena, const KernelResult *kernel, const Gpu *gpu, bool knows_static_smem) {
    const LaunchResult *launch = &kernel->launches.items[0];
    const LaunchConfig *config = &launch->launch.config;
    if (launch->verdict == VERDICT_FAILS)
        return "the launch fails";
    if (kernel->max_threads == UNKNOWN)
        return "the launch is unchecked";
    const char *terms = provisos(arena, kernel, gpu, knows_static_smem);
    if (!dim3_is_known(config->block))
        return string_printf(arena, "the largest block is %" PRId64 " threads%s", kernel->max_threads, terms);
    if (launch->verdict == VERDICT_FITS)
        return string_printf(arena, "a block of %s fits%s", dim3_text(arena, config->block), terms);
    Strings missing = {0};
    if (config->cooperative && !dim3_is_known(config->grid))
        PUSH(arena, &missing, "--grid");
    if (limits_check(&(Attempt){gpu, kernel->needs, *config}, LIMIT_STACK).cause == DOUBT_MEMORY_UNKNOWN)
        PUSH(arena, &missing, "--sms and --memory");
    else if (config->cooperative && !gpu->sms)
        PUSH(arena, &missing, "--sms");
    if (explain_needs_registers(kernel, gpu))
        PUSH(arena, &missing, "--registers");
    return string_printf(arena, "the launch is unchecked%s%s", missing.count ? " without " : "",
                         strings_join(arena, missing, ", "));
}

const char *explain_headline(Arena *arena, const Answer *answer, size_t name_width) {
    const KernelResult *kernel = &answer->results.kernels.items[0];
    const char *name = short_name(&(ShortNames){.arena = arena}, kernel->name, name_width);
    return string_printf(
        arena, "%s%s: %s", kernel->basis == BASIS_LOG ? string_printf(arena, "'%s' on ", name) : "",
        gpu_title(arena, &answer->gpu), outcome(arena, kernel, &answer->gpu, answer->knows_static_smem));
}

void explain_figures(const Report *report, const Gpu *gpu, bool with_chart) {
    const KernelResult *kernel = &report->results->kernels.items[0];
    const LaunchResult *launch = &kernel->launches.items[0];
    const Attempt attempt = {gpu, kernel->needs, launch->launch.config};
    write_resources(report, &attempt);
    if (dim3_is_known(launch->launch.config.block))
        fprintf(report->out, "\n  the largest block is %" PRId64 " threads\n", kernel->max_threads);
    if (launch->blocks_per_sm > 0)
        write_residency(report, &attempt);
    if (with_chart && kernel->max_threads && !limits_check(&attempt, LIMIT_SHARED_MEMORY).cause)
        write_chart(report, &attempt, kernel->max_threads);
    if (launch->verdict != VERDICT_FAILS)
        write_blind_spots(report, &attempt, kernel);
}

void explain_text(const Report *report, Answers answers) {
    for (size_t i = 0; i < answers.count; i++) {
        const Answer *answer = &answers.items[i];
        Report own = *report;
        own.results = &answer->results;
        fprintf(own.out, "%s%s\n\n", i ? "\n" : "",
                explain_headline(own.arena, answer, own.width ? own.width / 2 : SIZE_MAX));
        text_write_findings(&own);
        if (answer->results.kernels.items[0].max_threads == UNKNOWN)
            continue;
        fputs(answer->results.findings.count ? "\n" : "", own.out);
        explain_figures(&own, &answer->gpu, true);
    }
}
