// Kernels x launches x targets -> results.
#pragma once

#include "check/judge.h"

// False for a mistake in the manifest that only a kernel brings out.
bool judge_module(Judge *judge, ModuleToJudge *item);
// Call once, after the last module, for the findings that are about them all.
void judge_finish(Judge *judge);
