// All the figures of a launch that was read from the source, as formulas over one list of terms.
#pragma once

#include "formula/search.h"
#include "launch/doubts.h"
#include "launch/launch.h"
#include "launch/opt_in.h"

enum { MAX_FORMULA_TERMS = 4000 };

typedef enum {
    FIGURE_WHEN,    // the program chooses to make the launch
    FIGURE_ASSUMED, // no assert or throw has stopped it on the way
    FIGURE_GRID,
    FIGURE_BLOCK = FIGURE_GRID + AXES,
    FIGURE_SMEM = FIGURE_BLOCK + AXES,
    FIGURE_CLUSTER,                        // zeros if it sets none
    FIGURE_OPT_IN = FIGURE_CLUSTER + AXES, // this and the next two are the parts of an OptIn
    FIGURE_OPT_IN_LEAST,
    FIGURE_OPT_IN_STAGE,
    FIGURE_COUNT,
} Figure;

extern const char *const figure_names[FIGURE_COUNT];

// A variable of the source that a formula goes through.
typedef struct {
    const char *name;
    Formula formula;
} NamedTerm;

struct Formulas {
    Terms terms;
    LIST(NamedTerm) locals;
    Formula figures[FIGURE_COUNT];
    Doubts doubts;
    bool is_tested_unseen; // any failure is in doubt
    // Early releases saved one amount for the opt-in. This counts the terms that one of them saved, so that
    // its formulas are written back as they came, under the same id. It is 0 for any others.
    size_t early_terms;
};

// For the grid, the block, the dynamic shared memory or the cluster.
FigureGroup figure_group_of(Figure figure);
// Where a config keeps the grid, the block, the dynamic shared memory or the cluster.
int64_t *config_figure(LaunchConfig *config, Figure figure);
OptIn formulas_opt_in(const Formula figures[FIGURE_COUNT]);
void formulas_set_opt_in(Formula figures[FIGURE_COUNT], OptIn opt_in);
// That the launch is reached.
Goals formulas_reached(const Formula figures[FIGURE_COUNT]);
// Sets each figure of the config to the one value that it can have, or to UNKNOWN. False if it is plain that
// the launch is never reached.
bool formulas_settle(Search *search, const Formula figures[FIGURE_COUNT], LaunchConfig *config);
// Formulas that say what the launch's config does, with a lost value for each unknown figure.
void formulas_of_launch(Pool *pool, const Launch *launch, Formula figures[FIGURE_COUNT]);
void formulas_of_config(Pool *pool, LaunchConfig config, Formula figures[FIGURE_COUNT]);
// The same formulas in another pool. Its `terms` are left for the caller to set, once the pool is complete.
Formulas formulas_copy(Arena *arena, Pool *pool, const Formulas *formulas);
// These two take NULL.
bool formulas_equal(const Formulas *a, const Formulas *b);
const char *formulas_text(Arena *arena, const Formulas *formulas);
