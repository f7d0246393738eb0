// Ceilings and floors as text: the first of each rule for the summary, and the format that lists them all.

#include "report/edge_wording.h"
#include "report/layout.h"
#include "report/text.h"
#include "util/text.h"

enum { NAME_WIDTH = 48, INDENT = 2, HANG = 4 };

static void write_row(const Report *report, ShortNames *names, const Edge *row, size_t targets) {
    Arena *arena = report->arena;
    const char *place = wording_of_edge_place(arena, row);
    const char *formula = wording_of_edge_formula(arena, row);
    Text line = {.arena = arena};
    if (row->change)
        text_printf(&line, "%s: ", edge_change_names[row->change]);
    text_printf(&line, "%s fit%s only while %s", wording_of_edge_kernels(names, row, NAME_WIDTH),
                row->kernels > 1 ? "" : "s", wording_of_edge(arena, row));
    if (row->targets.count < targets)
        text_printf(&line, " on %s",
                    string_shorten(arena, strings_join(arena, row->targets, ", "), NAME_WIDTH));
    if (place)
        text_printf(&line, " (%s)", place);
    text_printf(&line, " [%s]", rules[row->rule].name);
    layout_wrapped(report, report->width, INDENT, HANG, text_string(&line));
    if (formula)
        layout_wrapped(report, report->width, HANG, HANG + INDENT, formula);
}

void text_write_edges(const Report *report, const Summary *summary, size_t most) {
    const EdgeSections sections = edge_sections(report->arena, summary);
    ShortNames names = {report->arena, .results = report->results};
    for (size_t i = 0; i < sections.count; i++) {
        const Edges rows = sections.items[i].rows;
        fprintf(report->out, "%s%s", i || most < SIZE_MAX ? "\n" : "", sections.items[i].title);
        if (rows.count > most)
            fprintf(report->out, ", %zu of %s (--format ceilings lists all)", most,
                    number_grouped(report->arena, (int64_t)rows.count));
        fputs(":\n", report->out);
        for (size_t j = 0; j < rows.count && j < most; j++)
            write_row(report, &names, &rows.items[j], summary->targets.count);
    }
}

void report_ceilings(const Report *report) {
    const Summary summary = summary_of(report->arena, report->results);
    text_write_findings_briefly(report);
    text_write_edges(report, &summary, SIZE_MAX);
    if (!summary.ceilings.count && !summary.floors.count)
        fputs("no launch has a ceiling, or a floor above 1\n", report->out);
}
