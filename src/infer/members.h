// What GCC's dump does not say of fields: the classes that they are of, and which are volatile.
#pragma once

#include "infer/outline.h"

// Both are as SourceFacts has them. What has been erased is left out.
Map members_find(const Tokens *tokens, Bytes preprocessed);
Map volatiles_find(const Tokens *tokens, const Outline *outline);
