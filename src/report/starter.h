// The manifest that `nvcc-guard init` writes.
#pragma once

#include "report/report.h"

// The results are of a check with no manifest.
void starter_write(const Report *report);
