// GitHub Actions' workflow commands, which put findings on a pull request's lines.
#include <inttypes.h>
#include <string.h>

#include "report/annotation.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "report/report.h"
#include "util/text.h"

static const char SPECIAL_IN_MESSAGE[] = "%\r\n";
static const char SPECIAL_IN_PROPERTY[] = "%\r\n:,";

static const char *escaped(Arena *arena, const char *string, const char *special) {
    Text text = {.arena = arena};
    for (; *string; string++) {
        if (strchr(special, *string))
            text_printf(&text, "%%%02X", (unsigned)*string);
        else
            text_add_char(&text, *string);
    }
    return text_string(&text);
}

static void write_group(const Report *report, ShortNames *names, const FindingGroup *group) {
    Arena *arena = report->arena;
    const Finding *finding = group->first;
    const char *others = overview_others(names, group);
    const char *text = annotation_text(arena, finding);
    fprintf(report->out, "::%s file=%s,line=%" PRIu32, severity_names[overview_severity(finding)],
            escaped(arena, string_printable(arena, annotation_path(finding)), SPECIAL_IN_PROPERTY),
            annotation_line(finding));
    if (finding->place.column)
        fprintf(report->out, ",col=%" PRIu32, finding->place.column);
    fprintf(report->out, ",title=nvcc-guard [%s]::%s\n", rules[finding->rule].name,
            escaped(arena, others ? string_printf(arena, "%s\n%s", text, others) : text, SPECIAL_IN_MESSAGE));
}

// A step shows only ten annotations of each severity, so a template's instantiations share one.
void report_github(const Report *report) {
    const FindingGroups groups = overview_groups(report->arena, report->results);
    ShortNames names = {report->arena, .results = report->results};
    for (size_t i = 0; i < groups.count; i++)
        write_group(report, &names, &groups.items[i]);
    const Summary summary = summary_of(report->arena, report->results);
    fprintf(report->out, "nvcc-guard: %s\nnvcc-guard: %s\n", wording_of_totals(report->arena, &summary),
            overview_summary(report->arena, report->results));
}
