// A helper's launch is known only where the helper has been inlined into the caller that gives the figures.
#pragma once

#include "infer/sites.h"

// Sets `names_launcher` for the functions that hold a site, and for their nearer callers.
void launchers_mark(Tokens *tokens, const Outline *outline, const Sites *sites);
// Has the compiler inline the small ones among them, small functions that handle a dim3, and the lambdas that
// hold a site.
void launchers_force_inline(Tokens *tokens, const Outline *outline, const Sites *sites);
// Under -G nvcc marks every kernel noinline, which would hide the stub that says which kernel was called.
void noinline_remove(Tokens *tokens);
