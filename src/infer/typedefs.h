// GCC's dump shows a typedef's name and not its type, so the source has to tell.
#pragma once

#include "infer/tokens.h"

// By the name of each typedef that is left: the built-in type that it stands for, as text. It is "" where
// that is anything else, or differs between declarations of the name.
Map typedefs_find(const Tokens *tokens);
