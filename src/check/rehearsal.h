// Judging without keeping the results, to learn what would be said if the manifest stated less.
#pragma once

#include "check/kernel_check.h"

// Give `check` to what judges. It points into this, so a rehearsal is not copied.
typedef struct {
    KernelCheck check;
    KernelResult kernel;
    Results results;
    Results *real_results;
} Rehearsal;

// Until its end, all findings go to the rehearsal. Its kernel starts with no launches.
void rehearsal_start(Rehearsal *rehearsal, const KernelCheck *check);
void rehearsal_end(Rehearsal *rehearsal);
// Whether the finding says that a launch fails, and not just that it may.
bool finding_shows_failure(const Finding *finding);
