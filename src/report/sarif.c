// SARIF 2.1.0, with all that GitHub's code scanning asks for.
#include <string.h>

#include "report/annotation.h"
#include "report/overview.h"
#include "report/report.h"
#include "util/path.h"
#include "util/text.h"

// GitHub refuses a run with more, and shows the 5,000 most severe. Errors sort first, so it is warnings that
// are left out.
enum { MAX_RESULTS = 25000 };

static const char SCHEMA[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

static const char *uri_of(Arena *arena, const char *path) {
    return string_printf(arena, "%s%s", path[0] == '/' ? "file://" : "", path_encode(arena, path));
}

// Even in SARIF's plain text, {0} is a placeholder and [a](b) is a link.
static json_t *message_of(Arena *arena, const char *string) {
    const bool looks_like_link = strstr(string, "](") != NULL;
    Text text = {.arena = arena};
    for (; *string; string++) {
        if (strchr("{}", *string))
            text_add_char(&text, *string);
        else if (looks_like_link && strchr("[]\\", *string))
            text_add_char(&text, '\\');
        text_add_char(&text, *string);
    }
    return json_pack("{ss}", "text", text_string(&text));
}

static json_t *tool(Arena *arena) {
    json_t *descriptors = json_array();
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++)
        json_array_append_new(
            descriptors,
            json_pack("{ss so so so s{ss sb}}", "id", rule->name, "shortDescription",
                      message_of(arena, rule->summary), "fullDescription",
                      message_of(arena, rule->description), "help", message_of(arena, rule->help),
                      "defaultConfiguration", "level",
                      severity_names[rule->severity == SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING],
                      "enabled", rule->severity != SEVERITY_OFF));
    return json_pack("{s{ss ss ss so}}", "driver", "name", "nvcc-guard", "version", VERSION,
                     "semanticVersion", VERSION, "rules", descriptors);
}

static json_t *location_of(Arena *arena, const Finding *finding) {
    const json_int_t line = annotation_line(finding);
    const json_int_t column = finding->place.column ? finding->place.column : 1;
    json_t *region = json_pack("{sI sI sI sI}", "startLine", line, "startColumn", column, "endLine", line,
                               "endColumn", column + 1);
    json_t *location = json_pack("{s{s{ss} so}}", "physicalLocation", "artifactLocation", "uri",
                                 uri_of(arena, annotation_path(finding)), "region", region);
    if (finding->kernel)
        json_object_set_new(location, "logicalLocations",
                            json_pack("[{ss ss}]", "fullyQualifiedName",
                                      string_printable(arena, finding->kernel), "kind", "function"));
    return location;
}

static json_t *result_of(Arena *arena, const Finding *finding, const char *fingerprint, bool has_waivers) {
    // GitHub works out primaryLocationLineHash itself, and warns where one that is given differs.
    json_t *result =
        json_pack("{ss si ss so s[o] s{ss}}", "ruleId", rules[finding->rule].name, "ruleIndex",
                  (int)finding->rule, "level", severity_names[overview_severity(finding)], "message",
                  message_of(arena, annotation_text(arena, finding)), "locations",
                  location_of(arena, finding), "partialFingerprints", "nvccGuardFinding/v1", fingerprint);
    // SARIF wants `suppressions` on every result of a run, or on none.
    if (has_waivers)
        json_object_set_new(result, "suppressions",
                            finding->waiver_reason
                                ? json_pack("[{ss ss}]", "kind", "inSource", "justification",
                                            string_printable(arena, finding->waiver_reason))
                                : json_array());
    return result;
}

static json_t *invocation(Arena *arena, size_t left_out) {
    json_t *object = json_pack("{sb}", "executionSuccessful", 1);
    if (left_out) {
        const char *note =
            string_printf(arena, "%zu more are left out; --format json has every finding.", left_out);
        json_object_set_new(object, "toolExecutionNotifications",
                            json_pack("[{ss so}]", "level", "warning", "message", message_of(arena, note)));
    }
    return object;
}

void report_sarif(const Report *report) {
    Arena *arena = report->arena;
    const Results *results = report->results;
    const Strings fingerprints = annotation_fingerprints(arena, results);
    const size_t shown = fingerprints.count < MAX_RESULTS ? fingerprints.count : MAX_RESULTS;
    json_t *items = json_array();
    for (size_t i = 0; i < shown; i++)
        json_array_append_new(items, result_of(arena, annotation_finding_at(results, i),
                                               fingerprints.items[i], results->waived.count > 0));
    json_t *run = json_pack("{so s[o] ss so}", "tool", tool(arena), "invocations",
                            invocation(arena, fingerprints.count - shown), "columnKind", "unicodeCodePoints",
                            "results", items);
    annotation_write_json(report->out,
                          json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
