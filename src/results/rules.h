// The table of rules, from which `explain RULE`, the reports and docs/rules.md all come.
#pragma once

#include "util/error.h"

// Reports list them in this order.
typedef enum {
    RULE_REGISTERS,
    RULE_SHARED_MEMORY,
    RULE_BLOCK_SIZE,
    RULE_GRID_SIZE,
    RULE_LAUNCH_BOUNDS,
    RULE_LOCAL_MEMORY,
    RULE_PARAMETERS,
    RULE_CLUSTER,
    RULE_COOPERATIVE,
    RULE_NO_IMAGE,
    RULE_BUDGET,
    RULE_REGRESSION,
    RULE_UNLISTED,
    RULE_UNCHECKED,
    RULE_HEADROOM,
    RULE_STALE_ENTRY,
    RULE_CEILING,
    RULE_FLOOR,
    RULE_PORTABILITY,
    RULE_COUNT,
} RuleId;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_OFF, SEVERITY_COUNT } Severity;
typedef enum { MODE_ENFORCE, MODE_STRICT, MODE_WARN, MODE_OFF, MODE_COUNT } Mode;

extern const char *const severity_names[SEVERITY_COUNT];
extern const char *const mode_names[MODE_COUNT];

// How hard the user has asked for the rules to be applied.
typedef struct {
    Mode mode;
    bool is_set[RULE_COUNT];
    Severity severities[RULE_COUNT];
} Enforcement;

typedef struct {
    const char *name;
    Severity severity;
    bool stops_launch; // CUDA would refuse the launch
    const char *summary;
    const char *description;
    const char *help;
} Rule;

extern const Rule rules[RULE_COUNT];

bool rule_find(const char *name, RuleId *id, Error *error);
// As the user has set it, or else by its default.
bool rule_is_on(const Enforcement *enforcement, RuleId rule);
