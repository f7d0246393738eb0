// What the pages of `check` and `explain` have in common.
#pragma once

#include "report/excerpt.h"
#include "report/report.h"
#include "report/template.h"

// One file, which fetches nothing. `body` is markup.
void html_write_page(const Report *report, const char *title, const char *body);
// The markup of the report's findings.
const char *html_findings(const Report *report);
// `line`, `before`, `marked` and `after`; null if there is no line to show.
json_t *html_excerpt(Excerpts *excerpts, Place place);
