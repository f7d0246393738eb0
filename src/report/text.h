// The parts of the text report, which a compile and `explain` print by themselves.
#pragma once

#include "report/report.h"
#include "results/summary.h"

void text_write_kernels(const Report *report);
void text_write_findings(const Report *report);
// Of more than a few, only some first lines. A blank line follows.
void text_write_findings_briefly(const Report *report);
// A section for each rule's ceilings and floors, with at most so many rows.
void text_write_edges(const Report *report, const Summary *summary, size_t most);
// A line for each target, the lowest ceilings, what would check more, and the counts.
void text_write_summary(const Report *report);
// "file:line:column: error: message", with what is known of the place.
void text_write_headline(const Report *report, Place place, Severity severity, const char *message);
// A figure, or "?" if it is unknown.
const char *text_of_figure(Arena *arena, int64_t figure);
