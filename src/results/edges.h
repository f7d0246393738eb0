// Ceilings and floors as rows that a person can work through: one for each site and input.
#pragma once
#include "results/results.h"

extern const char *const edge_change_names[EDGE_CHANGE_COUNT]; // the first is NULL

// A ceiling or a floor. As a row, it is the tightest that any instantiation has there, on any target.
typedef struct {
    const char *of;
    int64_t value;
    RuleId rule;
    bool is_floor;
    EdgeChange change;
    // The rest is set only in a row.
    const char *kernel; // the first that is this tight
    int64_t kernels;    // all that have an edge on this input here
    Strings targets;    // those on which it is this tight
    Place place;
    Place call;          // the user's, if `place` is a library's; else it has no file
    const char *formula; // "grid.y = (rows + 7) / 8", or NULL
    const char *inputs;  // "rows is x.size(0)", or NULL if the caller knows no other names
} Edge;

typedef LIST(Edge) Edges;
typedef LIST(const KernelResult *) KernelRows;

// Its ceilings, and the floors that keep it from being proved.
Edges launch_edges(Arena *arena, const LaunchResult *launch);
// The tightest on each input over the kernel's launches, ceilings first.
Edges kernel_edges(Arena *arena, const KernelResult *kernel);
// The rows of ceilings, or of floors. Those that are new or tighter come first, and then the tightest.
Edges edges_by_site(Arena *arena, KernelRows kernels, bool of_floors);
// Of such rows, the tightest for each template and input, tightest first.
Edges edges_by_template(Arena *arena, Edges rows);
