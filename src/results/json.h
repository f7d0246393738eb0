// Results as JSON, both ways: reports, saved results, baselines and OUTPUT.guard.
#pragma once

#include <stdio.h>

#include "results/results.h"

// The findings must be worded.
void json_write_results(FILE *out, const Results *results);
// A reader sees the old file or the new one, never a part.
bool json_save_results(Arena *arena, const char *path, const Results *results, Error *error);
// Whether the text is an object with the keys that results have. Other JSON in a folder is passed over.
bool json_claims_results(Bytes text);
bool json_read_results(Arena *arena, Bytes text, const char *path, Results *results, Error *error);
