#include "report/layout.h"

#include "report/short_names.h"
#include "util/text.h"

enum { GAP = 2, LEAST_NAME_WIDTH = 16, WIDEST_PADDED_NAME = 60, SHORT_CELL = 12, UNDER_ROW = 4 };

const char *layout_paint(const Report *report, const char *colour) {
    return report->colour ? colour : "";
}

void layout_wrapped(const Report *report, size_t width, size_t indent, size_t hang, const char *text) {
    const Strings words = string_split(report->arena, text, " ");
    size_t column = indent;
    for (size_t i = 0; i < words.count; i++) {
        const size_t length = string_width(words.items[i]);
        const bool wraps = i && width && column + 1 + length > width;
        const size_t spaces = wraps ? hang : i ? 1 : indent;
        fprintf(report->out, "%s%*s%s", wraps ? "\n" : "", (int)spaces, "",
                wraps || !i ? string_line_start(report->arena, words.items[i]) : words.items[i]);
        column = (wraps || !i ? 0 : column) + spaces + length;
    }
    fputc('\n', report->out);
}

static int64_t widest(Table table, size_t column, int64_t up_to) {
    int64_t most = 0;
    for (size_t i = 0; i < table.count; i++) {
        const int64_t width = (int64_t)string_width(table.items[i].cells[column]);
        most = width > up_to ? most : figure_max(most, width);
    }
    return most;
}

// Sets the width of each column. The last has what the others leave.
static void measure(const Report *report, Table table, size_t last, int64_t *widths) {
    int64_t room = (int64_t)report->width - GAP;
    widths[0] = widest(table, 0, INT64_MAX);
    widths[last] = widest(table, last, INT64_MAX);
    for (size_t i = 1; i < last; i++) {
        widths[i] = widest(table, i, INT64_MAX);
        room -= widths[i] + GAP;
    }
    if (!report->width) {
        widths[0] = figure_min(widths[0], WIDEST_PADDED_NAME);
        return;
    }
    const int64_t least_name = figure_min(widths[0], figure_max(room / 2, LEAST_NAME_WIDTH));
    const int64_t reserved = widest(table, last, figure_max(room - least_name, SHORT_CELL));
    widths[0] = figure_min(widths[0], figure_max(room - reserved, least_name));
    widths[last] = room - widths[0];
}

// A name that cannot be made to fit has a line of its own, and leaves its cell empty.
static const char *first_cell(const Report *report, ShortNames *names, const char *cell, size_t width) {
    cell = string_line_start(report->arena, report->width ? short_name(names, cell, width) : cell);
    if (!report->width || string_width(cell) <= width)
        return cell;
    layout_wrapped(report, report->width, 0, UNDER_ROW, cell);
    return "";
}

void layout_table(const Report *report, Table table, size_t names) {
    int64_t widths[MAX_COLUMNS] = {0};
    ShortNames short_names = {report->arena, .results = report->results};
    size_t last = 0;
    while (table.items[0].cells[last + 1])
        last++;
    measure(report, table, last, widths);
    for (size_t i = 0; i < table.count; i++) {
        const char *const *cells = table.items[i].cells;
        fputs(layout_paint(report, i ? "" : BOLD), report->out);
        for (size_t j = 0; j < last; j++) {
            const char *cell = j ? cells[j] : first_cell(report, &short_names, cells[0], (size_t)widths[0]);
            const int pad = (int)figure_or_zero(widths[j] - (int64_t)string_width(cell));
            fprintf(report->out, "%*s%s%*s", (j ? GAP : 0) + (j < names ? 0 : pad), "", cell,
                    j < names ? pad : 0, "");
        }
        if (!i || (int64_t)string_width(cells[last]) <= widths[last]) {
            fprintf(report->out, "%*s%s%s\n", GAP, "", cells[last], layout_paint(report, i ? "" : RESET));
        } else {
            fputc('\n', report->out);
            layout_wrapped(report, report->width, UNDER_ROW, UNDER_ROW, cells[last]);
        }
    }
}
