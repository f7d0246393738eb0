// How much is proved, in the words that the formats share. Each is printable.
#pragma once

#include "report/short_names.h"
#include "results/summary.h"
#include "results/waivers.h"

// How many proofs rest on a floor and on each assumption, in at most two lines.
Strings wording_of_assumptions(Arena *arena, const Summary *summary);
// "fits", "fits while rows <= 524,280", "unchecked: device code can launch it" and so on; NULL if no launch
// is known.
const char *wording_of_outcome(Arena *arena, const KernelResult *kernel);
const char *wording_of_outcome_or_waiver(Arena *arena, const WaivedKernels *waived,
                                         const KernelResult *kernel);
// "native", or where the kernels differ "12 native, 3 none".
const char *wording_of_code(Arena *arena, const TargetSummary *target);
// "45 of 154 kernels proved, 60 with ceilings, 49 unchecked", by each kernel's worst target.
const char *wording_of_totals(Arena *arena, const Summary *summary);
// Where the lines are fewer than `all`, adds one that counts the rest.
void wording_count_rest(Arena *arena, Strings *lines, size_t all);
// Why things are unchecked, in at most `most` lines and one that counts the rest.
Strings wording_of_obstacles(Arena *arena, const Results *results, const Summary *summary, size_t most);
// "a.cu:4 [block-size] a test of the error path", for at most `most` lines, and one that counts the rest.
Strings wording_of_waived(Arena *arena, const Results *results, size_t most);
// "'k' on sm_80: registers 64 -> 72".
const char *wording_of_change(ShortNames *names, const Change *change, size_t name_width);
// What would check more, short of a line in the manifest.
Strings wording_of_first_steps(Arena *arena, const Summary *summary);
// A set of FigureGroup, as "block and grid".
const char *wording_of_groups(Arena *arena, uint32_t groups);
