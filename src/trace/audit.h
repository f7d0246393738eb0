// Accounts for what the tracer did not follow, so that a gap in it cannot pass for a proof. A kernel is
// proved only if all of its launches are, and each of these is one more launch, of which nothing is known:
//
// - a kernel whose address went out of sight, or into a value that was lost;
// - a call of the runtime's own launch, which infer/ left as it was;
// - each site and kernel that a function names, if the tracer gave up on that function.
#pragma once

#include "trace/tracer.h"

struct Audit *audit_new(Arena *arena, size_t symbol_count, size_t site_count);
// At the current line: the symbol if it is a kernel, or else the kernels that its first value leads to.
void audit_lose_kernels(Tracer *tracer, Symbol *symbol, LossReason reason);
// Until it is set to NULL again, the reason for a kernel that is lost names this function.
void audit_set_receiver(Tracer *tracer, const Symbol *callee);
void audit_raw_launch(Tracer *tracer, const Symbol *callee);
// The site counts from 1, and `kernel` is the formula of the launch's kernel.
void audit_lose_launch(Tracer *tracer, size_t site, Formula kernel);
// All that the function may lead to.
void audit_lose_function(Tracer *tracer, Symbol *function);
// Adds a launch for each of those, and for the kernels in variables that other files can read. Then adds one
// that is never made for each kernel that only this file could launch, and does not.
void audit_finish(Tracer *tracer, Arena *arena, Launches *launches);
// Whether the kernel has left sight so far.
bool audit_has_lost(const Tracer *tracer, const Symbol *kernel);
