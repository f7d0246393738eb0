// The summary as text, and the format that is only it and the findings.
#include <inttypes.h>
#include <string.h>

#include "report/layout.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "report/stated_wording.h"
#include "report/text.h"
#include "util/text.h"

// With these, the summary format of any library is one screen.
enum { EDGES_SHOWN = 3, OBSTACLES_SHOWN = 3, REMEDIES_SHOWN = 4, WHOLE_FINDINGS = 2, HEADLINES_SHOWN = 5 };
enum { INPUTS_SHOWN = 6, WAIVED_SHOWN = 3, NAME_WIDTH = 32, HEADLINE_WIDTH = 200, INDENT = 2, HANG = 4 };

static void write_item(const Report *report, const char *text) {
    layout_wrapped(report, report->width, INDENT, HANG, text);
}

// The column of waived kernels is there only if some target has one.
static void write_targets(const Report *report, TargetSummaries targets) {
    Arena *arena = report->arena;
    const bool has_waived = overview_has_waived(targets);
    const size_t last = 1 + COUNT_OF(overview_columns) + has_waived;
    Table table = {0};
    PUSH(arena, &table,
         (TableRow){{"target", "proved", "with ceilings", "unchecked", "fail", "not launched", "waived"}});
    LAST(&table)->cells[last] = "code";
    for (size_t i = 0; i < targets.count; i++) {
        TableRow row = {{string_printable(arena, targets.items[i].target)}};
        for (size_t j = 0; j < COUNT_OF(overview_columns); j++)
            row.cells[1 + j] = number_grouped(arena, targets.items[i].outcomes[overview_columns[j]]);
        row.cells[1 + COUNT_OF(overview_columns)] = number_grouped(arena, targets.items[i].waived);
        row.cells[last] = wording_of_code(arena, &targets.items[i]);
        PUSH(arena, &table, row);
    }
    layout_table(report, table, 1);
}

static void write_section(const Report *report, const char *title, Strings items) {
    if (items.count)
        fprintf(report->out, "\n%s:\n", title);
    for (size_t i = 0; i < items.count; i++)
        write_item(report, items.items[i]);
}

static void write_remedies(const Report *report, const char *advice, Remedies remedies) {
    Arena *arena = report->arena;
    Text list = {.arena = arena};
    for (size_t i = 0; i < remedies.count && i < REMEDIES_SHOWN; i++) {
        const Remedy *remedy = &remedies.items[i];
        text_printf(&list, "%s'%s'", i ? ", " : "",
                    short_name(&(ShortNames){.arena = arena}, remedy->name, NAME_WIDTH));
        if (remedy->kernels > 1)
            text_printf(&list, " (%s%s)", number_grouped(arena, remedy->kernels), i ? "" : " kernels");
    }
    if (remedies.count > REMEDIES_SHOWN)
        text_printf(&list, " and %s more", number_grouped(arena, (int64_t)(remedies.count - REMEDIES_SHOWN)));
    if (remedies.count)
        write_item(report, string_printf(arena, "%s %s", advice, text_string(&list)));
}

void text_write_summary(const Report *report) {
    Arena *arena = report->arena;
    const Results *results = report->results;
    const Summary summary = summary_of(arena, results);
    if (summary.targets.count)
        write_targets(report, summary.targets);
    text_write_edges(report, &summary, EDGES_SHOWN);
    write_section(report, "waived", wording_of_waived(arena, results, WAIVED_SHOWN));
    write_section(report, "assumed", wording_of_assumptions(arena, &summary));
    write_section(report, "stated inputs", wording_of_input_uses(arena, results, INPUTS_SHOWN));
    write_section(report, "unchecked", wording_of_obstacles(arena, results, &summary, OBSTACLES_SHOWN));
    const Strings steps = wording_of_first_steps(arena, &summary);
    if (steps.count || summary.inputs.count || summary.entries.count)
        fputs("\nto check more:\n", report->out);
    for (size_t i = 0; i < steps.count; i++)
        write_item(report, steps.items[i]);
    write_remedies(report, "give 'inputs' for", summary.inputs);
    uint32_t groups = 0;
    for (size_t i = 0; i < summary.entries.count && i < REMEDIES_SHOWN; i++)
        groups |= summary.entries.items[i].groups;
    write_remedies(report,
                   string_printf(arena, "%sadd an entry with the %s of",
                                 summary.unread + summary.skipped ? "or " : "",
                                 wording_of_groups(arena, groups)),
                   summary.entries);
    fprintf(report->out, "%s%s\n", summary.targets.count ? "\n" : "", overview_summary(arena, results));
    for (size_t i = 0; i < results->kernels.count; i++) {
        if (results->kernels.items[i].basis == BASIS_LOG) {
            fputs("note: a log cannot show launch bounds or clusters; the built file can\n", report->out);
            return;
        }
    }
}

// A headline quotes its kernel, at a length that suits a whole message.
static const char *short_headline(ShortNames *names, const Finding *finding) {
    Arena *arena = names->arena;
    const char *line = finding->wording.lines.items[0];
    const char *open = finding->kernel ? strchr(line, '\'') : NULL;
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    if (close && close - open > NAME_WIDTH && finding->rule != RULE_STALE_ENTRY)
        line = string_printf(arena, "%.*s'%s%s", (int)(open - line), line,
                             short_name(names, finding->kernel, NAME_WIDTH), close);
    return string_shorten(arena, line, HEADLINE_WIDTH);
}

static void write_headlines(const Report *report, FindingGroups groups) {
    Arena *arena = report->arena;
    size_t left = report->results->findings.count;
    ShortNames names = {arena, .results = report->results};
    size_t shown = 0;
    Map seen = {.arena = arena};
    for (size_t i = 0; i < groups.count && shown < HEADLINES_SHOWN; i++) {
        const Finding *finding = groups.items[i].first;
        // One launch's finding on another target can wait.
        if (finding->kernel && !map_add(&seen, string_printf(arena, "%d %" PRIu32 " %s", finding->rule,
                                                             finding->place.line, finding->kernel)))
            continue;
        text_write_headline(
            report, finding->place, overview_severity(finding),
            string_printf(arena, "%s [%s]", short_headline(&names, finding), rules[finding->rule].name));
        shown++;
        left--;
    }
    if (left)
        fprintf(report->out, "and %s more: --format text has every finding, with its fixes\n",
                number_grouped(arena, (int64_t)left));
    else
        fputs("--format text has the fixes\n", report->out);
}

void text_write_findings_briefly(const Report *report) {
    const FindingGroups groups = overview_groups(report->arena, report->results);
    if (groups.count > WHOLE_FINDINGS)
        write_headlines(report, groups);
    else
        text_write_findings(report);
    if (groups.count)
        fputc('\n', report->out);
}

void report_summary(const Report *report) {
    text_write_findings_briefly(report);
    if (report->results->has_baseline)
        fprintf(report->out, "against the baseline: %s\n\n",
                report->results->changes.count ? overview_changes(report->arena, report->results)
                                               : "no kernel differs");
    text_write_summary(report);
}
