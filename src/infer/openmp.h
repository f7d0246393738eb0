// The compiler moves a parallel region to a function of its own, where each variable from outside would be an
// input. So a directive is left to it only where threads get their own copies of variables, or only some of
// them run a block. A parallel loop is otherwise followed as a plain one, and any other parallel region as a
// loop of unknown length, which loses what the region writes and keeps the rest.
#pragma once

#include "infer/tokens.h"

void openmp_rewrite(Tokens *tokens);
