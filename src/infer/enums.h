// Which of the program's names are of an enum, and the values of its enumerators. No compiler's output says.
#pragma once

#include "infer/outline.h"

// SourceFacts' `enum_uses`.
Map enums_find(const Tokens *tokens, const Outline *outline);
