// Reads back what report_json wrote: saved results, baselines and OUTPUT.guard.
#ifndef RESULTS_JSON_READ_H
#define RESULTS_JSON_READ_H

#include "results/results.h"

// Whether the text starts as a JSON object.
bool json_may_be_results(Bytes text);
// Whether it also names the keys that results have. Other JSON in a folder is passed over.
bool json_claims_results(Bytes text);
bool json_read_results(Arena *arena, Bytes text, const char *path, Results *results, Error *error);

#endif
