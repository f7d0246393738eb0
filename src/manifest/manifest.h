// nvcc-guard.yaml, read and checked. docs/manifest.md has the format.
#pragma once

#include "launch/launch.h"
#include "manifest/evaluate.h"
#include "util/bytes.h"

// Text whose meaning another part knows, such as a rule's name. It is NULL if the manifest does not give it.
typedef struct {
    const char *text;
    Place place;
} Word;

typedef struct {
    Word name;
    int64_t sms; // these two are 0 unless given
    int64_t memory_bytes;
} TargetSpec;

typedef LIST(TargetSpec) TargetSpecs;

typedef struct {
    Word rule;
    Word level;
} RuleSetting;

typedef enum { BUDGET_REGISTERS, BUDGET_STATIC_SMEM, BUDGET_STACK, BUDGET_SPILL_BYTES, BUDGET_COUNT } Budget;

extern const char *const budget_keys[BUDGET_COUNT];

typedef struct {
    double fraction; // 0 unless given
    Place place;
} Percentage;

typedef struct {
    Place place;
    Pattern name;
    const char *file;
    bool optional;
    Only only;
    Launches launches;
    const Expr *budgets[BUDGET_COUNT];
    Percentage min_occupancy;
} Entry;

typedef LIST(Pattern) Patterns;

typedef struct {
    Strings paths; // absolute: the manifest, then all that it includes
    TargetSpecs targets;
    Word mode;
    Word infer;
    Word coverage;
    Percentage headroom;
    LIST(RuleSetting) rules; // where two name one rule, the first stands
    Patterns ignore;
    LIST(Entry) entries;
    Environment environment;
} Manifest;

// Gives the architecture of a target's name, for `only`.
typedef bool (*ArchLookup)(const char *name, uint32_t *number, Error *error);

Manifest *manifest_empty(Arena *arena);
// Each gives NULL on failure.
Manifest *manifest_load(Arena *arena, const char *path, ArchLookup lookup, Error *error);
Manifest *manifest_parse(Arena *arena, Bytes text, const char *path, ArchLookup lookup, Error *error);
// The nearest manifest in the folder or above it, up to the repository's root; NULL if there is none.
const char *manifest_find(Arena *arena, const char *folder);

// `source_path` is absolute.
bool entry_admits_file(const Entry *entry, const char *source_path);
// Adds a configuration for each combination of the launch's alternatives.
bool launch_expand(Arena *arena, const Launch *launch, Scope *scope, LaunchConfigs *configs);
