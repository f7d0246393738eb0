// One launch of a kernel on one target: its verdict, its figures and its findings.
#pragma once

#include "check/kernel_check.h"

// Adds the launch, with its verdict, its figures and its findings. `proof` is NULL where the claim is one
// launch with no formulas.
void kernel_check_judge_launch(const KernelCheck *check, const Claim *claim, const Proof *proof);
