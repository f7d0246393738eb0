#include "report/report.h"

#include "results/json.h"
#include "util/text.h"

static void report_json(const Report *report) {
    json_write_results(report->out, report->results);
}

static const Format formats[] = {
    {"text", report_text},     {"summary", report_summary}, {"ceilings", report_ceilings},
    {"html", report_html},     {"json", report_json},       {"markdown", report_markdown},
    {"sarif", report_sarif},   {"junit", report_junit},     {"github", report_github},
    {"gitlab", report_gitlab},
};

const Format *format_find(Arena *arena, const char *name, Error *error) {
    Text valid = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (string_equals(name, formats[i].name))
            return &formats[i];
        text_add_item(&valid, ", ", formats[i].name);
    }
    error_set(error, (Place){0}, "unknown format '%.80s': there are %s", name, text_string(&valid));
    return NULL;
}
