// One kernel on one target: what the checks of its launches, its budgets and its coverage share.
#pragma once

#include "check/plan.h"
#include "check/selection.h"
#include "prove/proof.h"

typedef struct {
    Judge *judge;
    const Policy *policy;
    Arena *scratch;
    const Module *module;
    const Choice *choice;
    const Plan *plan;
    KernelResult *kernel;
    const Kernel *compiled; // NULL if the target has no image for it
    Bindings *bindings;
} KernelCheck;

// Whether there are figures and limits, and the figures can only grow.
bool kernel_check_can_judge(const KernelCheck *check);
// Adds a finding about this kernel on this target.
void kernel_check_add(const KernelCheck *check, Details details);
// Adds the kernel's name to a manifest error that it brought out, and gives false.
bool kernel_check_blame(const KernelCheck *check);
