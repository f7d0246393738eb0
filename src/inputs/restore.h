// Turns saved results back into modules, so that their kernels can be judged afresh.
#pragma once

#include "check/judge.h"

ModulesToJudge restore_modules(Arena *arena, const Results *saved, const Policy *policy);
// The launches that one saved kernel had from the source, whether or not they were judged.
Launches restore_launches(Arena *arena, const KernelResult *kernel);
