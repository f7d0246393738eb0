#include "report/text.h"

#include <inttypes.h>

#include "report/excerpt.h"
#include "report/layout.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "results/waivers.h"
#include "util/text.h"

// A table of more rows than this puts the kernels nearest a limit first; a shorter one is in the order of
// their names.
enum { SHORT_TABLE_ROWS = 20 };

const char *text_of_figure(Arena *arena, int64_t figure) {
    return figure == UNKNOWN ? "?" : string_printf(arena, "%" PRId64, figure);
}

static TableRow row_of(Arena *arena, const WaivedKernels *waived, const KernelResult *kernel) {
    static const char *const remarks[BASIS_COUNT] = {
        [BASIS_LOWER_BOUND] = " (lower bounds)", [BASIS_ESTIMATE] = " (estimate)"};
    const char *outcome = kernel->ignored ? "ignored" : wording_of_outcome_or_waiver(arena, waived, kernel);
    const char *target =
        kernel->target ? kernel->target : string_printf(arena, "(%s)", kernel->arch ? kernel->arch : "none");
    return (TableRow){{string_printable(arena, kernel->name), string_printable(arena, target),
                       text_of_figure(arena, kernel->needs.registers),
                       text_of_figure(arena, kernel->needs.static_smem),
                       text_of_figure(arena, kernel->needs.stack), text_of_figure(arena, kernel->max_threads),
                       string_printf(arena, "%s%s", outcome ? outcome : "-",
                                     remarks[kernel->basis] ? remarks[kernel->basis] : "")}};
}

static int compare_addresses(const void *left, const void *right) {
    const KernelResult *a = *(const KernelResult *const *)left;
    const KernelResult *b = *(const KernelResult *const *)right;
    return (a > b) - (a < b);
}

static KernelOrder table_order(const Report *report) {
    KernelOrder order = overview_kernels(report->arena, report->results);
    if (order.count <= SHORT_TABLE_ROWS)
        SORT(&order, compare_addresses);
    // With nothing else to show, what was ignored or left unchosen at least shows what the file holds.
    const bool is_empty = !order.count;
    for (size_t i = 0; is_empty && i < report->results->kernels.count; i++)
        PUSH(report->arena, &order, &report->results->kernels.items[i]);
    return order;
}

void text_write_kernels(const Report *report) {
    Arena *arena = report->arena;
    const KernelOrder order = table_order(report);
    const WaivedKernels waived = waived_kernels_of(arena, report->results);
    Table table = {0};
    PUSH(arena, &table,
         (TableRow){{"kernel", "target", "registers", "shared", "stack", "largest block", "launch"}});
    for (size_t i = 0; i < order.count; i++)
        PUSH(arena, &table, row_of(arena, &waived, order.items[i]));
    if (order.count)
        layout_table(report, table, 2);
}

void text_write_headline(const Report *report, Place place, Severity severity, const char *message) {
    fprintf(report->out, "%s%s", layout_paint(report, BOLD),
            place.file ? string_line_start(report->arena, string_printable(report->arena, place.file))
                       : "nvcc-guard");
    if (place.line)
        fprintf(report->out, ":%" PRIu32, place.line);
    if (place.line && place.column)
        fprintf(report->out, ":%" PRIu32, place.column);
    fprintf(report->out, ": %s%s:%s %s\n", layout_paint(report, severity == SEVERITY_ERROR ? RED : MAGENTA),
            severity_names[severity], layout_paint(report, RESET), string_printable(report->arena, message));
}

static void write_detail(const Report *report, const char *tag, const char *text) {
    fprintf(report->out, "  %s%s%s%s\n", layout_paint(report, *tag ? CYAN : ""), tag,
            layout_paint(report, *tag ? RESET : ""),
            string_line_start(report->arena, string_printable(report->arena, text)));
}

static void write_finding(const Report *report, Excerpts *excerpts, const Finding *finding,
                          const char *others) {
    const Wording *wording = &finding->wording;
    text_write_headline(
        report, finding->place, overview_severity(finding),
        string_printf(report->arena, "%s [%s]", wording->lines.items[0], rules[finding->rule].name));
    const Strings excerpt = excerpt_lines(excerpts, finding->place, report->width);
    if (excerpt.count) {
        const int gutter = (int)strcspn(excerpt.items[1], "^");
        fprintf(report->out, "%s\n%.*s%s%s%s\n", excerpt.items[0], gutter, excerpt.items[1],
                layout_paint(report, GREEN), excerpt.items[1] + gutter, layout_paint(report, RESET));
    }
    for (size_t i = 1; i < wording->lines.count; i++)
        write_detail(report, "", wording->lines.items[i]);
    for (size_t i = 0; i < wording->notes.count; i++)
        write_detail(report, "note: ", wording->notes.items[i]);
    if (others)
        write_detail(report, "note: ", others);
    if (finding->severity == SEVERITY_WARNING && finding_fails(finding))
        write_detail(report, "note: ", "in strict mode a warning fails");
    for (size_t i = 0; i < wording->fixes.count; i++)
        write_detail(report, "help: ", wording->fixes.items[i]);
}

void text_write_findings(const Report *report) {
    const FindingGroups groups = overview_groups(report->arena, report->results);
    Excerpts excerpts = excerpts_of(report->arena, report->results);
    ShortNames names = {report->arena, .results = report->results};
    for (size_t i = 0; i < groups.count; i++)
        write_finding(report, &excerpts, groups.items[i].first, overview_others(&names, &groups.items[i]));
}

static void write_changes(const Report *report) {
    const Results *results = report->results;
    ShortNames names = {report->arena, .results = results};
    fputs(results->changes.count ? "\nagainst the baseline:\n" : "\nno kernel differs from the baseline\n",
          report->out);
    for (ChangeKind kind = 0; kind < CHANGE_COUNT; kind++) {
        for (size_t i = 0; i < results->changes.count; i++) {
            const Change *change = &results->changes.items[i];
            if (change->kind == kind)
                fprintf(report->out, "  %-9s  %s\n", change_names[kind],
                        wording_of_change(&names, change, report->width ? report->width / 2 : SIZE_MAX));
        }
    }
}

void report_text(const Report *report) {
    const Results *results = report->results;
    text_write_kernels(report);
    if (results->has_baseline)
        write_changes(report);
    if (results->findings.count)
        fputc('\n', report->out);
    text_write_findings(report);
    fputc('\n', report->out);
    text_write_summary(report);
}
