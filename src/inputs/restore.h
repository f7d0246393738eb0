// Turns saved results back into modules, so that their kernels can be judged afresh.
#ifndef INPUTS_RESTORE_H
#define INPUTS_RESTORE_H

#include "check/judge.h"

ModulesToJudge restore_modules(Arena *arena, const Results *saved, const Policy *policy);

#endif
