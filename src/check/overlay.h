// An entry's launch that describes none of the source's is laid over all of them. `grid: 1` then replaces
// dim3(8, rows), which it cannot be, and the ceiling on `rows` goes with it. Where a failure or a ceiling is
// taken away only by figures that the source's launch cannot have, the user is told.
#pragma once

#include "check/kernel_check.h"

// What the entries have done to one launch of the source. Start it with `source` and `proof`.
typedef struct {
    const Launch *source;
    const Proof *proof;
    bool is_rehearsed;
    LIST(const Details *) hidden; // its failures and ceilings that no stated launch has kept
    Launch stated;                // the first that was laid over it, and the figure of that which is amiss
    FigureGroup group;
} Overlay;

// Call it when `stated` has been laid over the source and judged, with the proof that gave. The findings of
// that start at `first_finding`.
void overlay_add(const KernelCheck *check, Overlay *overlay, const Launch *stated, const Proof *merged,
                 size_t first_finding);
// Call it after the last entry.
void overlay_report(const KernelCheck *check, const Overlay *overlay);
