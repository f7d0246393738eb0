// A finding as CI services take it: a path, a line, plain text, and an identity that lasts between runs.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "results/results.h"

// Services drop a finding that has no file or line, so these two always give one.
const char *annotation_path(const Finding *finding);
uint32_t annotation_line(const Finding *finding);
// The message's first line. This and the next are printable, but for the breaks between lines.
const char *annotation_headline(Arena *arena, const Finding *finding);
// The whole message, then a line for each fix.
const char *annotation_text(Arena *arena, const Finding *finding);
// The findings, and after them those that are waived.
const Finding *annotation_finding_at(const Results *results, size_t position);
// One for each of those, all different. A moved line, a new figure or a recompile changes none.
Strings annotation_fingerprints(Arena *arena, const Results *results);
// Writes the document and frees it.
void annotation_write_json(FILE *out, json_t *document);
