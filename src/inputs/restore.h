// Turns saved results back into modules, so that their kernels can be judged afresh.
#pragma once

#include "check/judge.h"

ModulesToJudge restore_modules(Arena *arena, const Results *saved, const Policy *policy);
