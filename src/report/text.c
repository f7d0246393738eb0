#include "report/text.h"

#include <inttypes.h>
#include <string.h>

#include "report/overview.h"
#include "util/text.h"

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define RESET "\033[0m"

// A table of more rows than this puts the kernels nearest a limit first; a shorter one is in the order of
// their names.
enum { SHORT_TABLE_ROWS = 20, LEAST_NAME_WIDTH = 16, WIDEST_PADDED_NAME = 60 };
enum { NAME, TARGET, REGISTERS, SHARED, STACK, LARGEST_BLOCK, LAUNCH, COLUMNS };

typedef struct {
    const char *cells[COLUMNS];
} Row;

static const char *paint(const Report *report, const char *colour) {
    return report->colour ? colour : "";
}

const char *text_of_figure(Arena *arena, int64_t figure) {
    return figure == UNKNOWN ? "?" : string_printf(arena, "%" PRId64, figure);
}

static Row row_of(Arena *arena, const KernelResult *kernel) {
    static const char *const remarks[BASIS_COUNT] = {
        [BASIS_LOWER_BOUND] = " (lower bounds)", [BASIS_ESTIMATE] = " (estimate)"};
    const Verdict verdict = kernel_verdict(kernel);
    const char *target =
        kernel->target ? kernel->target : string_printf(arena, "(%s)", kernel->arch ? kernel->arch : "none");
    return (Row){{string_line_start(arena, string_printable(arena, kernel->name)),
                  string_printable(arena, target), text_of_figure(arena, kernel->needs.registers),
                  text_of_figure(arena, kernel->needs.static_smem),
                  text_of_figure(arena, kernel->needs.stack), text_of_figure(arena, kernel->max_threads),
                  string_printf(arena, "%s%s",
                                kernel->ignored           ? "ignored"
                                : !kernel->launches.count ? "-"
                                                          : verdict_names[verdict],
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
    if (!order.count)
        return;
    Row *rows = NEW(arena, Row, order.count + 1);
    int widths[COLUMNS] = {0};
    rows[0] = (Row){{"kernel", "target", "registers", "shared", "stack", "largest block", "launch"}};
    for (size_t i = 0; i <= order.count; i++) {
        rows[i] = i ? row_of(arena, order.items[i - 1]) : rows[0];
        for (size_t j = 0; j < COLUMNS; j++)
            widths[j] = (int)figure_max(widths[j], (int64_t)strlen(rows[i].cells[j]));
    }
    int64_t room = (int64_t)report->width;
    for (size_t j = TARGET; j < COLUMNS; j++)
        room -= widths[j] + 2;
    widths[NAME] = (int)figure_min(widths[NAME],
                                   report->width ? figure_max(room, LEAST_NAME_WIDTH) : WIDEST_PADDED_NAME);
    for (size_t i = 0; i <= order.count; i++) {
        const char *const *cells = rows[i].cells;
        const char *name =
            report->width ? string_shorten(arena, cells[NAME], (size_t)widths[NAME]) : cells[NAME];
        fprintf(report->out, "%s%-*s  %-*s  %*s  %*s  %*s  %*s  %s%s\n", paint(report, i ? "" : BOLD),
                widths[NAME], name, widths[TARGET], cells[TARGET], widths[REGISTERS], cells[REGISTERS],
                widths[SHARED], cells[SHARED], widths[STACK], cells[STACK], widths[LARGEST_BLOCK],
                cells[LARGEST_BLOCK], cells[LAUNCH], paint(report, i ? "" : RESET));
    }
}

void text_write_headline(const Report *report, Place place, Severity severity, const char *message) {
    fprintf(report->out, "%s%s", paint(report, BOLD),
            place.file ? string_line_start(report->arena, string_printable(report->arena, place.file))
                       : "nvcc-guard");
    if (place.line)
        fprintf(report->out, ":%" PRIu32, place.line);
    if (place.line && place.column)
        fprintf(report->out, ":%" PRIu32, place.column);
    fprintf(report->out, ": %s%s:%s %s\n", paint(report, severity == SEVERITY_ERROR ? RED : MAGENTA),
            severity_names[severity], paint(report, RESET), string_printable(report->arena, message));
}

static void write_detail(const Report *report, const char *tag, const char *text) {
    fprintf(report->out, "  %s%s%s%s\n", paint(report, *tag ? CYAN : ""), tag,
            paint(report, *tag ? RESET : ""),
            string_line_start(report->arena, string_printable(report->arena, text)));
}

static void write_finding(const Report *report, const Finding *finding, const char *others) {
    const Wording *wording = &finding->wording;
    text_write_headline(
        report, finding->place, overview_severity(finding),
        string_printf(report->arena, "%s [%s]", wording->lines.items[0], rules[finding->rule].name));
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
    for (size_t i = 0; i < groups.count; i++)
        write_finding(report, groups.items[i].first, overview_others(report->arena, &groups.items[i]));
}

static void write_changes(const Report *report) {
    const Results *results = report->results;
    fputs(results->changes.count ? "\nagainst the baseline:\n" : "\nno kernel differs from the baseline\n",
          report->out);
    for (ChangeKind kind = 0; kind < CHANGE_COUNT; kind++) {
        for (size_t i = 0; i < results->changes.count; i++) {
            const Change *change = &results->changes.items[i];
            if (change->kind == kind)
                fprintf(report->out, "  %-9s  '%s' on %s%s%s\n", change_names[kind],
                        string_shorten(report->arena, change->kernel,
                                       report->width ? report->width / 2 : SIZE_MAX),
                        string_printable(report->arena, change->target), *change->detail ? ": " : "",
                        change->detail);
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
    fprintf(report->out, "\n%s\n", overview_summary(report->arena, results));
    for (size_t i = 0; i < results->kernels.count; i++) {
        if (results->kernels.items[i].basis == BASIS_LOG) {
            fputs("note: a log cannot show launch bounds or clusters; the built file can\n", report->out);
            return;
        }
    }
}
