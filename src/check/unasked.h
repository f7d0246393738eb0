// `infer: auto` reads every launch, but where no setting and no kernel at risk asks for one, only its failure
// is worth a warning. All else that it leads to is left out of a compile, and is advice in `check`.
#pragma once
#include "check/kernel_check.h"

// Whether that holds for this launch, under a policy that may not be its compile's.
bool launch_is_unasked(const Policy *policy, const Launch *launch);
// Does so to the findings from this position on.
void unasked_hush_all(Judge *judge, size_t first_finding);
// The same for those that `judge_kernel` would not have given without the kernel's unasked launches.
void unasked_hush(const KernelCheck *check, size_t first_finding, bool (*judge_kernel)(const KernelCheck *));
