// One launch of a kernel on one target: its verdict, its figures and its findings.
#pragma once

#include "check/kernel_check.h"

// Adds the launch to the kernel's results, as unchecked and with no figures.
LaunchResult *kernel_check_add_launch(const KernelCheck *check, Launch launch);
// Adds it with its verdict, its figures and its findings.
void kernel_check_judge_launch(const KernelCheck *check, const Claim *claim, const Proof *proof);
