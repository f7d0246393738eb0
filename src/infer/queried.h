// Which fields and variables the program sets from what it asks of the GPU. This reads the tokens, since the
// compiler emits no inline constructor that the file does not call.
#pragma once

#include "infer/outline.h"

// SourceFacts' `queried`.
Map queried_find(const Tokens *tokens, const Outline *outline);
