// What the comments `// nvcc-guard: ignore[RULE, ...] reason` do to the findings. compile/waiver_comments.c
// finds them.
#pragma once
#include "results/results.h"

// Moves each finding that they cover to `waived`. The findings must not be worded yet; saved ones stay as
// they are.
void waivers_apply(Arena *arena, Results *results);
// Warns of each that has a problem.
void waivers_report_broken(Arena *arena, Results *results, const Enforcement *enforcement);
// Warns of each that waives nothing. That shows only in all of a project's results. `idle_rules` is the set
// of RuleId that could have found nothing under these settings.
void waivers_report_unused(Arena *arena, Results *results, const Enforcement *enforcement,
                           uint32_t idle_rules);

// A kernel on a target -> the reason why its failures are waived, if all of them are.
typedef Map WaivedKernels;
WaivedKernels waived_kernels_of(Arena *arena, const Results *results);
// That reason, or NULL.
const char *kernel_is_waived(const WaivedKernels *waived, const KernelResult *kernel);
