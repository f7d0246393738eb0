// Whose attributes a function's table holds (infer/attribute_tables.h). The table outlives the call, so it
// answers for a kernel only if no call in the file puts anything else in it.
#pragma once

#include "trace/value.h"

struct KeptAttributes *kept_attributes_new(Arena *arena);
// `figures` are the entry's most threads, registers and static shared memory.
void kept_attributes_add(Tracer *tracer, Formula table, const Formula *figures);
// The kernel's address, or 0 if there is no one kernel.
Formula kept_attributes_kernel(const Tracer *tracer, Formula table);
