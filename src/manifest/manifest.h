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

// One key under `inputs`.
typedef struct {
    Word name;
    const Expr *expr;
    size_t number; // among all the manifest's
    bool is_top;   // it is in no entry
} StatedInput;

typedef LIST(StatedInput *) StatedInputs;

typedef struct {
    uint32_t lowest;
    uint32_t highest;
} ArchRange;

// Empty admits every architecture.
typedef LIST(ArchRange) Only;

// A launch as an entry writes it. launch_expand gives the launches that it stands for.
typedef struct {
    Launch launch;                    // its place, label and flags
    const Expr *figures[GROUP_COUNT]; // NULL where it is left out
    Only only;
    bool uses_formulas; // it names an input or a fact
} EntryLaunch;

typedef struct {
    Place place;
    Pattern name;
    const char *file;
    bool optional;
    Only only;
    LIST(EntryLaunch) launches;
    StatedInputs inputs;
    const Expr *budgets[BUDGET_COUNT];
    Percentage min_occupancy;
    const Launch *attributes; // if it states no launch, but that the program opts in; else NULL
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
    StatedInputs inputs; // the entries' too
    Map top_inputs;      // a name -> the StatedInput for every kernel
    Map top_domains;     // a name -> that input's Domain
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

bool only_admits(const Only *only, uint32_t arch);
// `source_path` is absolute.
bool entry_admits_file(const Entry *entry, const char *source_path);
// Adds a launch for each combination of its alternatives. It has formulas if it uses inputs or facts, with a
// lost value for each figure that is left out or sized at run time.
bool launch_expand(Arena *arena, const EntryLaunch *written, Scope *scope, Launches *launches);
// NULL on failure.
const Domain *input_domain(Arena *arena, const StatedInput *input, Scope *scope);
