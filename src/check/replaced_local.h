// An input at the top of the manifest holds for every file. `n: 1..100` may be meant for one file's
// parameter, and also replace `int n = min(rows, 2048)` in another. Where that takes away a failure, the user
// is told.
#pragma once

#include "check/kernel_check.h"

// Call it once the kernel's launches are judged. Their findings start at `first_finding`.
void replaced_local_check(const KernelCheck *check, size_t first_finding);
