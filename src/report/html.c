#include "report/html.h"

#include "report/overview.h"
#include "report/trail_wording.h"
#include "util/embed.h"

EMBED_FILE(page_frame, "src/report/page/frame.html");
EMBED_FILE(page_style, "src/report/page/style.css");
EMBED_FILE(page_findings, "src/report/page/findings.html");

// The first few are open, so that the rest of the page stays near.
enum { FINDINGS_SHOWN = 200, FINDINGS_OPEN = 3 };

void html_write_page(const Report *report, const char *title, const char *body) {
    json_t *values = json_pack("{so ss ss ss}", "title", template_text(report->arena, title), "version",
                               VERSION, "style", page_style, "body", body);
    fputs(template_fill(report->arena, page_frame, values), report->out);
}

json_t *html_excerpt(Excerpts *excerpts, Place place) {
    const Excerpt excerpt = excerpt_at(excerpts, place);
    return excerpt.marked ? json_pack("{sI ss ss ss}", "line", (json_int_t)place.line, "before",
                                      excerpt.before, "marked", excerpt.marked, "after", excerpt.after)
                          : json_null();
}

static json_t *finding_value(ShortNames *names, Excerpts *excerpts, const FindingGroup *group, bool is_open) {
    Arena *arena = names->arena;
    const Finding *finding = group->first;
    const Wording *wording = &finding->wording;
    const char *others = overview_others(names, group);
    json_t *notes = template_texts(arena, wording->notes);
    if (others)
        json_array_append_new(notes, template_text(arena, others));
    return json_pack(
        "{sb ss ss so so so so so so}", "is_open", is_open, "severity",
        severity_names[overview_severity(finding)], "rule", rules[finding->rule].name, "place",
        template_text(arena, finding->place.file ? wording_of_place(arena, finding->place) : NULL),
        "headline", template_text(arena, wording->lines.items[0]), "excerpt",
        html_excerpt(excerpts, finding->place), "lines",
        template_texts(arena, (Strings){wording->lines.items + 1, .count = wording->lines.count - 1}),
        "notes", notes, "fixes", template_texts(arena, wording->fixes));
}

const char *html_findings(const Report *report) {
    Arena *arena = report->arena;
    const FindingGroups groups = overview_groups(arena, report->results);
    ShortNames names = {arena, .results = report->results};
    Excerpts excerpts = excerpts_of(arena, report->results);
    json_t *findings = json_array();
    for (size_t i = 0; i < groups.count && i < FINDINGS_SHOWN; i++)
        json_array_append_new(findings,
                              finding_value(&names, &excerpts, &groups.items[i], i < FINDINGS_OPEN));
    const char *left_out = groups.count > FINDINGS_SHOWN
                               ? number_grouped(arena, (int64_t)(groups.count - FINDINGS_SHOWN))
                               : NULL;
    return template_fill(arena, page_findings,
                         json_pack("{so ss?}", "findings", findings, "left_out", left_out));
}
