// Each file that includes a header has its own copy of the header's static kernels, and no other file can
// launch it. So a copy that its own file does not launch is never launched.
#pragma once

#include "check/plan.h"

// Only a compile can find this out, as it knows that all of the source was read. Saved results keep the
// answer.
bool kernel_is_unused(Judge *judge, const Module *module, const Kernel *kernel, const Plan *plan);
