// Which kernels need a launch to be known, and what is said when none is.
#pragma once

#include "check/kernel_check.h"

// Whether the module has a kernel of whose launches more is wanted than their failures.
bool coverage_wants_launches(Judge *judge, ModuleToJudge *item);
// For a kernel that may be launched: `at-risk` and `all` ask for its blocks.
void coverage_check_blocks(const KernelCheck *check);
// `complete` asks that no launch is unchecked.
void coverage_check_proofs(const KernelCheck *check);
// With no manifest, `check` speaks once for all the kernels at risk.
void coverage_sum_up(Judge *judge, const Policy *policy);
