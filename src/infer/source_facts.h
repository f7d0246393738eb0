// What the host compiler's output does not say about the source, and the tracer needs to know.
#pragma once

#include "infer/outline.h"
#include "ir/program.h"

// Call it after pruning, since what has been erased cannot make a name ambiguous.
SourceFacts source_facts_find(const Tokens *tokens, const Outline *outline, Bytes preprocessed);
