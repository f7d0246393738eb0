// One kernel on one target: its launches, its budgets, and whether it is covered.
#pragma once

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

// Fills in the kernel's launches, and adds its findings. False for a mistake in the manifest.
bool kernel_check_run(const KernelCheck *check);

// Whether there are figures and limits, and the figures can only grow.
bool kernel_check_can_judge(const KernelCheck *check);
// Those of the plan's match i are from starts[i] to starts[i + 1]. False for a mistake in the manifest.
bool kernel_check_add_launches(const KernelCheck *check, size_t *starts);
// Adds the launch, with its verdict, its figures and its findings. `proof` is NULL where the claim is one
// launch with no formulas.
void kernel_check_judge_launch(const KernelCheck *check, const Claim *claim, const Proof *proof);
// The range is of the kernel's launches that this entry gave.
bool kernel_check_judge_budgets(const KernelCheck *check, const Match *match, size_t first_launch,
                                size_t end_launch);
// Says why the target has no image for the kernel.
void kernel_check_report_no_image(const KernelCheck *check, const LaunchResult *result);
// Adds a finding about this kernel on this target.
void kernel_check_add(const KernelCheck *check, Details details);
// Adds the kernel's name to a manifest error that it brought out, and gives false.
bool kernel_check_blame(const KernelCheck *check);
