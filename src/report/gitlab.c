// GitLab's Code Quality report.
#include "report/annotation.h"
#include "report/overview.h"
#include "report/report.h"
#include "util/text.h"

static json_t *issue(Arena *arena, const Finding *finding, const char *fingerprint) {
    json_t *location = json_pack("{ss s{sI}}", "path", string_as_utf8(arena, annotation_path(finding)),
                                 "lines", "begin", (json_int_t)annotation_line(finding));
    return json_pack("{ss ss ss ss so}", "description", annotation_text(arena, finding), "check_name",
                     rules[finding->rule].name, "fingerprint", fingerprint, "severity",
                     overview_severity(finding) == SEVERITY_ERROR ? "critical" : "minor", "location",
                     location);
}

void report_gitlab(const Report *report) {
    const Results *results = report->results;
    const Strings fingerprints = annotation_fingerprints(report->arena, results);
    json_t *issues = json_array();
    for (size_t i = 0; i < results->findings.count; i++)
        json_array_append_new(issues,
                              issue(report->arena, &results->findings.items[i], fingerprints.items[i]));
    annotation_write_json(report->out, issues);
}
