// One kernel on one target: its launches, its budgets, and whether it is covered.
#ifndef CHECK_KERNEL_CHECK_H
#define CHECK_KERNEL_CHECK_H

#include "check/plan.h"
#include "check/selection.h"
#include "results/finding.h"

typedef struct {
    Judge *judge;
    const Policy *policy;
    Arena *scratch;
    const Module *module;
    const Choice *choice;
    const Plan *plan;
    KernelResult *kernel;
    bool has_image;
    const char *name; // the kernel's and the target's, as messages spell them
    const char *title;
} KernelCheck;

// Fills in the kernel's launches, and adds its findings. False for a mistake in the manifest.
bool kernel_check_run(KernelCheck *check);

// Whether there are figures and limits, and the figures can only grow.
bool kernel_check_can_judge(const KernelCheck *check);
// Gives the launch its verdict and figures, and adds its findings.
void kernel_check_judge_launch(const KernelCheck *check, LaunchResult *launch);
// The range is of the kernel's launches that this entry gave.
bool kernel_check_judge_budgets(const KernelCheck *check, const Match *match, size_t first_launch,
                                size_t end_launch);
// Says why the target has no image for the kernel.
void kernel_check_report_no_image(const KernelCheck *check, const LaunchResult *launch);
// A line that says what the figures rest on, with its line break before it; "" for final figures.
const char *kernel_check_basis_note(const KernelCheck *check);
// Adds the kernel's name to a manifest error that it brought out, and gives false.
bool kernel_check_blame(const KernelCheck *check);

#endif
