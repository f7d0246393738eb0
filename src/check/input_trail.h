// Records which launches each stated input goes into, so that the summary can show it.
#pragma once

#include "check/kernel_check.h"

// Call it once the kernel's launches are judged.
void input_trail_record(const KernelCheck *check);
