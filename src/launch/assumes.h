// What a proof or a ceiling may rest on, besides its floors. docs/results.md explains each.
#pragma once

// A set of them is a mask of 1 << premise.
typedef enum {
    ASSUMES_NO_OVERFLOW,
    ASSUMES_NOT_EMPTY,
    ASSUMES_GRID_X,
    ASSUMES_OPT_IN_RAN_FIRST,
    ASSUMES_STATED,
    ASSUMES_COUNT
} Premise;
