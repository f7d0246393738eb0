// Records what the prover could not settle, and why.
#pragma once

#include "prove/prover.h"

// Adds a cause for each leaf under the formula that has one of the traits, of HAS_LOST and HAS_GPU_INPUT.
// False if there is none.
bool unknown_blame_leaves(Prover *prover, Causes *causes, Formula formula, uint32_t traits, uint32_t groups);
// Leaves the groups unknown. The causes are the leaves under `blocker` that are lost or may describe the GPU.
// If it has none, the cause is `otherwise`, and names its inputs.
void unknown_leave(Prover *prover, uint32_t groups, Formula blocker, LossReason otherwise);
// The same, where the blockers are all the figures of some groups.
void unknown_leave_figures(Prover *prover, uint32_t groups, uint32_t blocking_groups, LossReason otherwise);
