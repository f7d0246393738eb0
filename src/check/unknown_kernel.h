// Launches whose kernel is not known. Each is reported where it could matter.
#pragma once

#include "check/selection.h"

// False for a mistake in the manifest.
bool unknown_kernel_check(Judge *judge, const ModuleToJudge *item, const Choices *choices, bool *used_inputs);
// Whether the reading of the source ran out of its budget before it came to this launch.
bool launch_is_over_budget(const Launch *launch);
