// What all parts of the tracer share. The tracer runs every path of a function at once: each block runs once,
// or once for each turn of its loop, under the condition that leads to it. What it writes is kept with that
// condition, so after
//
//     int threads = 64;
//     if (n > 100) threads = 256;
//
// a load of `threads` gives the formula `n > 100 ? 256 : 64`. Every value is a formula. An address, or a copy
// of a structure, is a leaf called a handle, and may be an arm of such a choice.
#pragma once

#include "trace/condition.h"
#include "trace/flow.h"
#include "trace/limits.h"
#include "trace/trace.h"

// Loops and calls compare these counts, before and after, to tell whether going on is of any use.
typedef struct {
    size_t leaves;

    size_t clobbers;
    size_t widened_turns;
    size_t launch_calls;
    size_t attributes;
} Progress;

typedef struct {
    Arena *arena;
    Program *program;
    const SourceMap *map;
    Usage *usages; // by the symbols' numbers
    Pool pool;
    Conditions conditions;
    Condition path; // under which the current instruction runs
    struct Frame *frame;
    SourceLine own_line; // of the current instruction
    SourceLine line;     // the user's innermost line that led to it
    size_t root;         // the number of the root that is running
    int64_t steps_left;
    int64_t steps_floor; // the current root or helper gives up here
    uint32_t time; // orders writes, copies and clobbers, and so also gives numbers that are never used twice
    Progress progress;
    bool holds_kernel;  // the current root has had a kernel's address as a value
    bool is_understood; // the probe's trial came out right
    // Each of these is private to the file of its name.
    struct Addresses *addresses;
    struct AssumptionLog *assumptions;
    struct Attributes *attributes;
    struct Audit *audit;
    struct Calls *calls;
    struct DoubtLog *doubts;
    struct Helpers *helpers;
    struct KeptAttributes *kept_attributes;
    struct LaunchCalls *launch_calls;
    struct Memory *memory;
    struct Names *names;
    struct Reals *reals;
    struct Trails *trails;
} Tracer;

static inline Term tracer_term(const Tracer *tracer, Formula formula) {
    return *formula_term(&tracer->pool, formula);
}

static inline SourceLine tracer_line_of(const Tracer *tracer, uint32_t line) {
    const size_t index = line - (size_t)FIRST_PROBE_LINE;
    return index < tracer->map->lines.count ? tracer->map->lines.items[index] : (SourceLine){0};
}

static inline void tracer_come_to(Tracer *tracer, uint32_t line) {
    tracer->own_line = tracer_line_of(tracer, line);
    if (tracer->own_line.place.file && (!tracer->own_line.is_system || tracer->line.is_system))
        tracer->line = tracer->own_line;
}

static inline bool tracer_is_spent(const Tracer *tracer) {
    return tracer->steps_left < tracer->steps_floor;
}

static inline void tracer_give_up(Tracer *tracer) {
    tracer->steps_left = figure_min(tracer->steps_left, tracer->steps_floor - 1);
}
