// The page of `check`. All but the table of kernels is plain markup, and needs no script.

#include "report/edge_wording.h"
#include "report/html.h"
#include "report/html_kernels.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "util/embed.h"

EMBED_FILE(page_check, "src/report/page/check.html");
EMBED_FILE(page_script, "src/report/page/check.js");

enum { LINES_SHOWN = 50, EDGES_SHOWN = 1000, EDGES_OPEN = 30, NAME_WIDTH = 60 };

static json_t *count_value(Arena *arena, const char *outcome, int64_t count) {
    return json_pack("{ss ss}", "outcome", count ? outcome : "none", "count", number_grouped(arena, count));
}

static json_t *targets_value(Arena *arena, TargetSummaries targets) {
    json_t *rows = json_array();
    for (size_t i = 0; i < targets.count; i++) {
        const TargetSummary *target = &targets.items[i];
        json_t *counts = json_array();
        for (size_t j = 0; j < COUNT_OF(overview_columns); j++)
            json_array_append_new(counts, count_value(arena, outcome_names[overview_columns[j]],
                                                      target->outcomes[overview_columns[j]]));
        json_array_append_new(counts, count_value(arena, "waived", target->waived));
        json_array_append_new(rows, json_pack("{so so ss}", "name", template_text(arena, target->target),
                                              "counts", counts, "code", wording_of_code(arena, target)));
    }
    return rows;
}

static json_t *edge_value(ShortNames *names, const Edge *row) {
    Arena *arena = names->arena;
    return json_pack("{ss ss? ss? ss ss? so}", "edge", wording_of_edge(arena, row), "change",
                     edge_change_names[row->change], "formula", wording_of_edge_formula(arena, row),
                     "kernels", wording_of_edge_kernels(names, row, NAME_WIDTH), "place",
                     wording_of_edge_place(arena, row), "targets",
                     template_text(arena, strings_join(arena, row->targets, ", ")));
}

static json_t *edges_value(ShortNames *names, const Summary *summary) {
    Arena *arena = names->arena;
    const EdgeSections sections = edge_sections(arena, summary);
    json_t *values = json_array();
    for (size_t i = 0; i < sections.count; i++) {
        const Edges rows = sections.items[i].rows;
        json_t *shown = json_array();
        for (size_t j = 0; j < rows.count && j < EDGES_SHOWN; j++)
            json_array_append_new(shown, edge_value(names, &rows.items[j]));
        json_array_append_new(values, json_pack("{ss ss sb sb so}", "title", sections.items[i].title, "count",
                                                number_grouped(arena, (int64_t)rows.count), "is_open",
                                                !i && rows.count <= EDGES_OPEN, "is_cut",
                                                rows.count > EDGES_SHOWN, "rows", shown));
    }
    return values;
}

static Strings changes_of(ShortNames *names) {
    const Results *results = names->results;
    Strings lines = {0};
    for (ChangeKind kind = 0; kind < CHANGE_COUNT; kind++)
        for (size_t i = 0; i < results->changes.count && lines.count < LINES_SHOWN; i++)
            if (results->changes.items[i].kind == kind)
                PUSH(names->arena, &lines,
                     string_printf(names->arena, "%s: %s", change_names[kind],
                                   wording_of_change(names, &results->changes.items[i], NAME_WIDTH)));
    return lines;
}

static void add_list(Arena *arena, json_t *lists, const char *title, Strings lines) {
    if (lines.count)
        json_array_append_new(lists,
                              json_pack("{ss so}", "title", title, "lines", template_texts(arena, lines)));
}

static json_t *lists_value(ShortNames *names, const Summary *summary) {
    Arena *arena = names->arena;
    const Results *results = names->results;
    json_t *lists = json_array();
    add_list(arena, lists, string_printf(arena, "Against the baseline: %s", overview_changes(arena, results)),
             changes_of(names));
    add_list(arena, lists, "Waived", wording_of_waived(arena, results, LINES_SHOWN));
    add_list(arena, lists, "Assumed", wording_of_assumptions(arena, summary));
    add_list(arena, lists, "Unchecked", wording_of_obstacles(arena, results, summary, LINES_SHOWN));
    add_list(arena, lists, "To check more", wording_of_first_steps(arena, summary));
    return lists;
}

void report_html(const Report *report) {
    Arena *arena = report->arena;
    const Results *results = report->results;
    const Summary summary = summary_of(arena, results);
    ShortNames names = {arena, .results = results};
    const char *totals = wording_of_totals(arena, &summary);
    const bool fails = results_fail(results);
    json_t *values = json_pack(
        "{ss ss ss ss so ss so sb so ss ss}", "verdict", fails ? "failed" : "passed", "outcome",
        outcome_names[fails ? OUTCOME_FAILS : OUTCOME_PROVED], "totals", totals, "counts",
        overview_summary(arena, results), "targets", targets_value(arena, summary.targets), "findings",
        results->findings.count ? html_findings(report) : "", "edges", edges_value(&names, &summary),
        "has_edges", summary.ceilings.count + summary.floors.count > 0, "lists",
        lists_value(&names, &summary), "data", html_kernels(&names, summary.targets), "script", page_script);
    html_write_page(report, totals, template_fill(arena, page_check, values));
}
