// The budgets of an entry: limits that the user sets on a kernel's figures and its occupancy.
#pragma once

#include "check/kernel_check.h"

// The range is of the kernel's launches that this entry gave. False for a mistake in the manifest.
bool budget_check(const KernelCheck *check, const Match *match, size_t first_launch, size_t end_launch);
