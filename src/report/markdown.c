// Markdown for a job summary. Users' text is always code: the one place where GitHub makes no link, mention,
// emoji or HTML of it.
#include <ctype.h>
#include <string.h>

#include "report/annotation.h"
#include "report/edge_wording.h"
#include "report/excerpt.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "report/report.h"
#include "results/waivers.h"
#include "util/text.h"

// GitHub drops a summary of over 1 MiB. Three long sections, each with one item past its share, and the short
// ones stay below that.
enum {
    MAX_SECTION_BYTES = 256 * 1024,
    MAX_ROWS = 200,
    MAX_SUMMARY_ROWS = 10,
    MAX_CELL_WIDTH = 120,
    MAX_LINE_WIDTH = 400,
    MAX_LINES = 30
};

static bool has_room(const Text *section, size_t rows) {
    return rows < MAX_ROWS && section->length < MAX_SECTION_BYTES;
}

static void write_section(const Report *report, const Text *section, size_t left_out) {
    fputs(text_string(section), report->out);
    if (left_out)
        fprintf(report->out, "\n%s more not shown: `--format json` has them all.\n",
                number_grouped(report->arena, (int64_t)left_out));
}

// A run of backticks that nothing in the text can close.
static const char *fence_for(Arena *arena, const char *text, size_t least) {
    size_t length = least;
    size_t run = 0;
    for (; *text; text++) {
        run = *text == '`' ? run + 1 : 0;
        length = run >= length ? run + 1 : length;
    }
    return memset(NEW(arena, char, length + 1), '`', length);
}

static void add_code_cell(Text *table, const char *string, size_t width) {
    if (!string || !*string) {
        text_add(table, "| ");
        return;
    }
    string = string_shorten(table->arena, string, width);
    const char *fence = fence_for(table->arena, string, 1);
    const char *pad = strchr(string, '`') ? " " : "";
    text_printf(table, "| %s%s", fence, pad);
    for (; *string; string++) {
        // A bar ends a cell even in code, and renderers disagree about a backslash before its escape.
        if (string_starts_with(string, "\\|"))
            text_add(table, "\\x5c");
        else if (*string == '|')
            text_add(table, "\\|");
        else
            text_add_char(table, *string);
    }
    text_printf(table, "%s%s ", pad, fence);
}

static void add_figure_cell(Text *table, int64_t figure) {
    text_printf(table, "| %s ", figure == UNKNOWN ? "?" : number_grouped(table->arena, figure));
}

static void add_group(Text *section, ShortNames *names, Excerpts *excerpts, const FindingGroup *group) {
    Arena *arena = section->arena;
    const Finding *finding = group->first;
    Text body = {.arena = arena};
    text_add(&body,
             string_line_start(arena, string_shorten(arena, annotation_path(finding), MAX_LINE_WIDTH)));
    if (finding->place.line)
        text_printf(&body, ":%u", (unsigned)finding->place.line);
    Strings lines = string_split(arena, annotation_text(arena, finding), "\n");
    const char *others = overview_others(names, group);
    if (others)
        PUSH(arena, &lines, others);
    const Strings excerpt = excerpt_lines(excerpts, finding->place, 0);
    for (size_t i = 0; i < lines.count && i < MAX_LINES; i++) {
        text_printf(&body, "%s%s\n", i ? "  " : ": ",
                    string_line_start(arena, string_shorten(arena, lines.items[i], MAX_LINE_WIDTH)));
        for (size_t j = 0; !i && j < excerpt.count; j++)
            text_printf(&body, "%s\n", excerpt.items[j]);
    }
    const char *fence = fence_for(arena, text_string(&body), 3);
    text_printf(section, "\n**%s** `%s`\n\n%stext\n%s%s%s\n", severity_names[overview_severity(finding)],
                rules[finding->rule].name, fence, text_string(&body), lines.count ? "" : "\n", fence);
}

static void write_findings(const Report *report, ShortNames *names) {
    const FindingGroups groups = overview_groups(report->arena, report->results);
    if (!groups.count)
        return;
    Text section = {.arena = report->arena};
    Excerpts excerpts = excerpts_of(report->arena, report->results);
    text_add(&section, "\n### Findings\n");
    size_t shown = 0;
    for (; shown < groups.count && has_room(&section, shown); shown++)
        add_group(&section, names, &excerpts, &groups.items[shown]);
    write_section(report, &section, groups.count - shown);
}

static void add_change(Text *table, ShortNames *names, const Change *change) {
    const char *emphasis = change->kind == CHANGE_REGRESSED ? "**" : "";
    text_printf(table, "| %s%s%s ", emphasis, change_names[change->kind], emphasis);
    add_code_cell(table, short_name(names, change->kernel, MAX_CELL_WIDTH), MAX_LINE_WIDTH);
    add_code_cell(table, change->target, MAX_CELL_WIDTH);
    add_code_cell(table, change->input, MAX_CELL_WIDTH);
    add_code_cell(table, change->detail, MAX_LINE_WIDTH);
    text_add(table, "|\n");
}

static void write_changes(const Report *report, ShortNames *names) {
    const Results *results = report->results;
    Text table = {.arena = report->arena};
    text_add(&table, "\n| Change | Kernel | Target | Input | Figures |\n| --- | --- | --- | --- | --- |\n");
    size_t shown = 0;
    for (ChangeKind kind = 0; kind < CHANGE_COUNT; kind++) {
        for (size_t i = 0; i < results->changes.count && has_room(&table, shown); i++) {
            if (results->changes.items[i].kind == kind) {
                add_change(&table, names, &results->changes.items[i]);
                shown++;
            }
        }
    }
    fprintf(report->out, "\n### Changes from the baseline\n\n%s.\n",
            shown ? overview_changes(report->arena, results) : "None");
    if (shown)
        write_section(report, &table, results->changes.count - shown);
}

static void add_kernel(Text *table, ShortNames *names, const WaivedKernels *waived,
                       const KernelResult *kernel) {
    const char *outcome = wording_of_outcome_or_waiver(table->arena, waived, kernel);
    add_code_cell(table, short_name(names, kernel->name, MAX_CELL_WIDTH), MAX_LINE_WIDTH);
    add_code_cell(table, kernel->target, MAX_CELL_WIDTH);
    add_code_cell(table, kernel->input, MAX_CELL_WIDTH);
    add_figure_cell(table, kernel->needs.registers);
    add_figure_cell(table, kernel->needs.static_smem);
    add_figure_cell(table, kernel->needs.stack);
    add_figure_cell(table, kernel->needs.spill_bytes);
    add_figure_cell(table, kernel->max_threads);
    text_printf(table, "| %s ", basis_names[kernel->basis]);
    // A ceiling or a reason has the source's names in it.
    if (kernel_outcome(kernel) == OUTCOME_CEILING || kernel_explained_launch(kernel))
        add_code_cell(table, outcome, MAX_LINE_WIDTH);
    else
        text_printf(table, "| %s ", outcome ? outcome : "no launch");
    text_add(table, "|\n");
}

static void write_kernels(const Report *report, ShortNames *names) {
    const WaivedKernels waived = waived_kernels_of(report->arena, report->results);
    const KernelOrder kernels = overview_kernels(report->arena, report->results);
    if (!kernels.count)
        return;
    Text table = {.arena = report->arena};
    text_add(&table, "\n### Kernels\n\nThose nearest a limit are first. Sizes are in bytes.\n\n"
                     "| Kernel | Target | Input | Registers | Shared | Stack | Spills | Largest block | "
                     "Basis | Verdict |\n"
                     "| --- | --- | --- | ---: | ---: | ---: | ---: | ---: | --- | --- |\n");
    size_t shown = 0;
    for (; shown < kernels.count && has_room(&table, shown); shown++)
        add_kernel(&table, names, &waived, kernels.items[shown]);
    write_section(report, &table, kernels.count - shown);
}

static void write_targets(const Report *report, TargetSummaries targets) {
    Text table = {.arena = report->arena};
    const bool has_waived = overview_has_waived(targets);
    text_printf(
        &table,
        "\n| Target | Code | Kernels | Proved | With ceilings | Unchecked | Failing | Not launched |%s\n"
        "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |%s\n",
        has_waived ? " Waived |" : "", has_waived ? " ---: |" : "");
    size_t shown = 0;
    for (; shown < targets.count && shown < MAX_ROWS; shown++) {
        const TargetSummary *target = &targets.items[shown];
        add_code_cell(&table, target->target, MAX_CELL_WIDTH);
        text_printf(&table, "| %s ", wording_of_code(report->arena, target));
        add_figure_cell(&table, target->kernels);
        for (size_t i = 0; i < COUNT_OF(overview_columns); i++)
            add_figure_cell(&table, target->outcomes[overview_columns[i]]);
        if (has_waived)
            add_figure_cell(&table, target->waived);
        text_add(&table, "|\n");
    }
    if (shown)
        write_section(report, &table, targets.count - shown);
}

static void write_edges(const Report *report, ShortNames *names, const EdgeSection *section) {
    Arena *arena = report->arena;
    const Edges rows = section->rows;
    Text table = {.arena = arena};
    text_printf(&table,
                "\n### %c%s\n\n| Kernel | Fits only while | Formula | On | Launch |\n| --- | --- | --- | --- "
                "| --- |\n",
                toupper((uint8_t)*section->title), section->title + 1);
    size_t shown = 0;
    for (; shown < rows.count && shown < MAX_SUMMARY_ROWS; shown++) {
        const Edge *row = &rows.items[shown];
        add_code_cell(&table, short_name(names, row->kernel, MAX_CELL_WIDTH), MAX_LINE_WIDTH);
        if (row->kernels > 1)
            text_printf(&table, "and %s more ", number_grouped(arena, row->kernels - 1));
        add_code_cell(&table, wording_of_edge(arena, row), MAX_CELL_WIDTH);
        if (row->change)
            text_printf(&table, "**%s** ", edge_change_names[row->change]);
        add_code_cell(&table, wording_of_edge_formula(arena, row), MAX_LINE_WIDTH);
        add_code_cell(&table, strings_join(arena, row->targets, ", "), MAX_CELL_WIDTH);
        add_code_cell(&table, wording_of_edge_place(arena, row), MAX_CELL_WIDTH);
        text_add(&table, "|\n");
    }
    fputs(text_string(&table), report->out);
    if (shown < rows.count)
        fprintf(report->out, "\n%s more not shown: `--format ceilings` has them all.\n",
                number_grouped(arena, (int64_t)(rows.count - shown)));
}

static void write_lines(const Report *report, const char *title, Strings lines) {
    Text table = {.arena = report->arena};
    text_printf(&table, "\n### %s\n\n| Why |\n| --- |\n", title);
    for (size_t i = 0; i < lines.count; i++) {
        add_code_cell(&table, lines.items[i], MAX_LINE_WIDTH);
        text_add(&table, "|\n");
    }
    if (lines.count)
        write_section(report, &table, 0);
}

static void write_remedies(const Report *report, const char *advice, Remedies remedies) {
    const bool has_groups = remedies.count && remedies.items[0].groups;
    Text table = {.arena = report->arena};
    text_printf(&table, "\n| %s | Unchecked kernels |%s\n| --- | ---: |%s\n", advice,
                has_groups ? " Stating |" : "", has_groups ? " --- |" : "");
    size_t shown = 0;
    for (; shown < remedies.count && shown < MAX_SUMMARY_ROWS; shown++) {
        add_code_cell(&table, remedies.items[shown].name, MAX_CELL_WIDTH);
        add_figure_cell(&table, remedies.items[shown].kernels);
        if (has_groups)
            add_code_cell(&table, wording_of_groups(report->arena, remedies.items[shown].groups),
                          MAX_CELL_WIDTH);
        text_add(&table, "|\n");
    }
    if (shown)
        write_section(report, &table, remedies.count - shown);
}

void report_markdown(const Report *report) {
    Arena *arena = report->arena;
    const Summary summary = summary_of(arena, report->results);
    fprintf(report->out, "## nvcc-guard: %s (%s)\n\n%s\n",
            results_fail(report->results) ? "failed" : "passed", wording_of_totals(arena, &summary),
            overview_summary(arena, report->results));
    write_targets(report, summary.targets);
    ShortNames names = {arena, .results = report->results};
    write_findings(report, &names);
    write_lines(report, "Waived", wording_of_waived(arena, report->results, MAX_SUMMARY_ROWS));
    const EdgeSections sections = edge_sections(arena, &summary);
    for (size_t i = 0; i < sections.count; i++)
        write_edges(report, &names, &sections.items[i]);
    const Strings assumed = wording_of_assumptions(arena, &summary);
    if (assumed.count)
        fprintf(report->out, "\n### Assumed\n\n- %s\n", strings_join(arena, assumed, "\n- "));
    write_lines(report, "Unchecked",
                wording_of_obstacles(arena, report->results, &summary, MAX_SUMMARY_ROWS));
    const Strings steps = wording_of_first_steps(arena, &summary);
    if (steps.count || summary.inputs.count || summary.entries.count)
        fputs("\n### To check more\n", report->out);
    for (size_t i = 0; i < steps.count; i++)
        fprintf(report->out, "\n%c%s.\n", toupper((uint8_t)*steps.items[i]), steps.items[i] + 1);
    write_remedies(report, "Give `inputs` for", summary.inputs);
    write_remedies(report, "Add an entry for", summary.entries);
    if (report->results->has_baseline)
        write_changes(report, &names);
    write_kernels(report, &names);
}
