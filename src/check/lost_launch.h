// Launches of which nothing is known but why: the kernel's address escapes, device code launches it, or the
// source could not be read. One of them is enough to keep a kernel from being proved.
#pragma once

#include "check/kernel_check.h"

// The plan for one image of the kernel, which device code may launch. `compiled` may be NULL.
Plan lost_launch_plan(Arena *arena, const Plan *plan, const Module *module, const Kernel *compiled);
// Adds the plan's lost launches to the kernel as unchecked, unless an entry stands for them.
void lost_launches_add(const KernelCheck *check);
