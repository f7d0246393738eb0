// Recording findings, under the severities that the policy sets.
#ifndef RESULTS_FINDING_H
#define RESULTS_FINDING_H

#include "check/judge.h"

// What a finding is about. Any part may be absent.
typedef struct {
    const KernelResult *kernel;
    const char *label;
    Place place;
} Topic;

typedef enum {
    WEIGHT_USUAL,   // the manifest's severity, else the rule's
    WEIGHT_LIGHT,   // the manifest's severity, else a warning
    WEIGHT_HEAVY,   // the manifest's severity, else an error
    WEIGHT_WARNING, // a warning, unless the manifest turns the rule off
} Weight;

// The finding, good until the next is added. If its rule is off, it is one that no report will see.
PRINTF_LIKE(6)
Finding *finding_add(Judge *judge, const Policy *policy, RuleId rule, Weight weight, Topic topic,
                     const char *format, ...);
// The "or" before an alternative is added here.
PRINTF_LIKE(3) void finding_add_fix(Arena *arena, Finding *finding, const char *format, ...);
// True the first time for each topic, which must outlive the judge.
bool finding_is_first(Judge *judge, const char *topic);
// A name or a label as a message may hold it.
const char *finding_quote(Arena *arena, const char *text);

#endif
