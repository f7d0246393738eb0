// Launches that the tracer never came to: those that the steps did not last for, and those that constants
// rule out.
#pragma once

#include "trace/trace.h"
#include "trace/tracer.h"

// Marks the sites that the function may lead to, but for those behind a symbol that `is_seen` has.
void sites_mark(const Tracer *tracer, Symbol *root, bool *is_seen, bool *sites, size_t site_count);
// Adds a launch that is never made for each kernel that only this file could launch, and does not.
void launches_add_ruled_out(Tracer *tracer, const Places *sites, Arena *arena, Launches *launches);
