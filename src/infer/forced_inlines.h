// With -O2 the C library's and the compiler's headers define some functions to be inlined and folded: the
// fortified open() checks its flags, and _mm_prefetch() needs a constant. The host code has been through the
// preprocessor with the build's flags, so it has those definitions, and without optimisation they do not
// compile.
#pragma once

#include "infer/outline.h"

// Turns them into prototypes. They are `extern inline`, which says that a plain call would do the same.
void forced_inlines_drop(Tokens *tokens, const Outline *outline);
// Makes the surviving others plain inline functions. The assembly lacks what was inlined, and only it ties
// the name by which GCC calls a constructor to the body.
void forced_inlines_relax(Tokens *tokens, const Outline *outline);
