// What the formats that people read have in common: grouped findings, kernels in order of risk, a summary.
#pragma once

#include "report/short_names.h"
#include "results/summary.h"

// Instantiations of one template that fail in one way.
typedef struct {
    const Finding *first;
    LIST(const Finding *) others;
} FindingGroup;

typedef LIST(FindingGroup) FindingGroups;
typedef LIST(const KernelResult *) KernelOrder;

FindingGroups overview_groups(Arena *arena, const Results *results);
// "3 more instantiations fail in the same way: ...", or NULL if the group has only its first. It is
// printable.
const char *overview_others(ShortNames *short_names, const FindingGroup *group);
// The counts in a table of targets, from left to right. The count of waived kernels follows them.
extern const Outcome overview_columns[OUTCOME_COUNT];
bool overview_has_waived(TargetSummaries targets);
// The kernels that have a target and are not ignored, those nearest a limit first.
KernelOrder overview_kernels(Arena *arena, const Results *results);
// "2 kernels, 3 launches: 1 error, 0 warnings".
const char *overview_summary(Arena *arena, const Results *results);
// "2 regressed, 1 new".
const char *overview_changes(Arena *arena, const Results *results);
// The severity to show: under `mode: warn` an error is a warning.
Severity overview_severity(const Finding *finding);
