// The page of `explain`: how a launch's occupancy goes with its block, its registers and its shared memory.

#include "gpu/advice.h"
#include "report/explain.h"
#include "report/html.h"
#include "report/launch_wording.h"
#include "util/embed.h"

#include <math.h>

EMBED_FILE(page_explain, "src/report/page/explain.html");

// The plotting area of explain.html. A launch that is far past a limit is marked at the edge.
enum { PLOT_WIDTH = 300, PLOT_HEIGHT = 160, MOST_TICKS = 6, FARTHEST_OVER = 2 };

typedef struct {
    const char *title;
    const char *unit;
    int64_t step; // within one, the occupancy does not change
    int64_t limit;
    int64_t own; // UNKNOWN if it was not given
    Attempt (*with)(Attempt attempt, int64_t value);
} Axis;

static Attempt with_threads(Attempt attempt, int64_t threads) {
    attempt.config.block = (Dim3){{threads, 1, 1}};
    return attempt;
}

static Attempt with_registers(Attempt attempt, int64_t registers) {
    attempt.needs.registers = registers;
    return attempt;
}

static Attempt with_smem(Attempt attempt, int64_t bytes) {
    attempt.needs.static_smem = figure_min(figure_or_zero(attempt.needs.static_smem), bytes);
    attempt.config.dynamic_smem = bytes - attempt.needs.static_smem;
    return attempt;
}

// Negative if it cannot launch.
static double occupancy_at(const Attempt *attempt, const Axis *axis, int64_t value) {
    const Attempt changed = axis->with(*attempt, value);
    const bool fails =
        limits_check(&changed, LIMIT_THREADS).cause || limits_check(&changed, LIMIT_SHARED_MEMORY).cause;
    return fails ? -1 : attempt_occupancy(&changed).fraction;
}

static double x_of(int64_t value, int64_t end) {
    return round(10.0 * PLOT_WIDTH * (double)figure_min(value, end) / (double)end) / 10;
}

static double y_of(double occupancy) {
    return round(10.0 * PLOT_HEIGHT * (1 - fmax(occupancy, 0))) / 10;
}

static json_t *ticks_value(Arena *arena, int64_t end) {
    enum { KIB = 1024, LARGEST_PLAIN = 4096 };
    json_t *ticks = json_array();
    int64_t gap = 1;
    while (gap * MOST_TICKS <= end)
        gap *= 2;
    for (int64_t value = 0; value <= end; value += gap)
        json_array_append_new(
            ticks, json_pack("{sf ss}", "x", x_of(value, end), "label",
                             end > LARGEST_PLAIN && value
                                 ? string_printf(arena, "%s KiB", number_grouped(arena, value / KIB))
                                 : number_grouped(arena, value)));
    return ticks;
}

// Each run of values with one occupancy is a step of the line, or a shaded band.
static void trace_curve(const Attempt *attempt, const Axis *axis, int64_t end, Text *line, json_t *bands) {
    bool is_drawing = false;
    for (int64_t from = 0; from < end;) {
        int64_t to = figure_round_up(from + 1, axis->step);
        const double occupancy = occupancy_at(attempt, axis, to);
        for (int64_t next = to + axis->step; next <= end && occupancy_at(attempt, axis, next) == occupancy;
             next += axis->step)
            to = next;
        if (occupancy < 0)
            json_array_append_new(
                bands, json_pack("{sf sf}", "x", x_of(from, end), "width", x_of(to, end) - x_of(from, end)));
        else
            text_printf(line, "%c%g %gH%g", is_drawing ? 'L' : 'M', x_of(from, end), y_of(occupancy),
                        x_of(to, end));
        is_drawing = occupancy >= 0;
        from = to;
    }
}

static json_t *mark_value(Arena *arena, const Attempt *attempt, const Axis *axis, int64_t end) {
    if (axis->own == UNKNOWN)
        return json_null();
    const double occupancy = occupancy_at(attempt, axis, axis->own);
    return json_pack("{sf sf ss}", "x", x_of(axis->own, end), "y", y_of(occupancy), "words",
                     string_printf(arena, "%s %s, %s", number_grouped(arena, axis->own), axis->unit,
                                   occupancy < 0 ? "cannot launch"
                                                 : string_printf(arena, "%s occupancy",
                                                                 wording_of_fraction(arena, occupancy))));
}

static json_t *plot_value(Arena *arena, const Attempt *attempt, const Axis *axis) {
    // It goes a little past the limit, so that the limit shows.
    const int64_t widest = figure_min(figure_max(axis->limit, axis->own), FARTHEST_OVER * axis->limit);
    const int64_t end = figure_round_up(widest + widest / 16, axis->step);
    Text line = {.arena = arena};
    json_t *bands = json_array();
    trace_curve(attempt, axis, end, &line, bands);
    return json_pack("{ss ss so ss so so}", "title", axis->title, "unit", axis->unit, "ticks",
                     ticks_value(arena, end), "line", text_string(&line), "bands", bands, "mark",
                     mark_value(arena, attempt, axis, end));
}

static json_t *plots_value(Arena *arena, const Attempt *given, int64_t max_threads) {
    const Arch *arch = given->gpu->arch;
    const int64_t threads = dim3_volume(attempt_block(given));
    const Attempt attempt =
        threads == UNKNOWN ? with_threads(*given, figure_max(max_threads, WARP_THREADS)) : *given;
    const Axis axes[] = {
        {"Block size", "threads", WARP_THREADS, arch->max_threads_block, threads, with_threads},
        {"Registers", "registers per thread", 1, arch->max_regs_thread, given->needs.registers,
         with_registers},
        {"Shared memory", "bytes per block", arch->smem_alloc_unit, arch->smem_block_optin,
         figure_add(figure_or_zero(given->needs.static_smem), given->config.dynamic_smem), with_smem}};
    json_t *plots = json_array();
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        json_array_append_new(plots, plot_value(arena, &attempt, &axes[i]));
    return plots;
}

static const char *figures_text(const Report *report, const Gpu *gpu) {
    Text text = {.arena = report->arena};
    const Report plain = {report->arena, text_open_stream(&text), .results = report->results};
    explain_figures(&plain, gpu, false);
    fclose(plain.out);
    return text_string(&text);
}

static json_t *answer_value(Arena *arena, const Answer *answer) {
    const Report report = {arena, .results = &answer->results};
    const KernelResult *kernel = &answer->results.kernels.items[0];
    const LaunchConfig *config = &kernel->launches.items[0].launch.config;
    const bool has_figures = kernel->max_threads != UNKNOWN;
    const bool lacks_block =
        has_figures &&
        dim3_volume(attempt_block(&(Attempt){&answer->gpu, kernel->needs, *config})) == UNKNOWN;
    return json_pack(
        "{ss ss so ss? ss}", "headline", explain_headline(arena, answer, QUOTED_WIDTH), "findings",
        html_findings(&report), "plots",
        has_figures
            ? plots_value(arena, &(Attempt){&answer->gpu, kernel->needs, *config}, kernel->max_threads)
            : json_null(),
        "assumed_block",
        lacks_block ? number_grouped(arena, figure_max(kernel->max_threads, WARP_THREADS)) : NULL, "figures",
        has_figures ? figures_text(&report, &answer->gpu) : "");
}

void explain_page(const Report *report, Answers answers) {
    json_t *values = json_array();
    for (size_t i = 0; i < answers.count; i++)
        json_array_append_new(values, answer_value(report->arena, &answers.items[i]));
    html_write_page(report, "occupancy",
                    template_fill(report->arena, page_explain, json_pack("{so}", "answers", values)));
}
