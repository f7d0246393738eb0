// Saved results in `check`: their verdicts are taken over, or they are judged afresh. Either way their
// kernels gain the launches that other files make.
#pragma once

#include "check/join.h"

// What was saved, as modules to judge afresh.
ModulesToJudge saved_modules(Join *join, const Results *saved, const Policy *policy);
// Takes over what was saved for this target, or with NULL for all. False if there is no such kernel.
bool saved_adopt(Judge *judge, Join *join, const Policy *policy, const Results *saved, const char *target);
