// The launches of a kernel on one target: the source's, with the figures that its entries state.
#pragma once

#include "check/kernel_check.h"

// Those of the plan's match i are from starts[i] to starts[i + 1]. False for a mistake in the manifest.
bool kernel_check_add_launches(const KernelCheck *check, size_t *starts);
