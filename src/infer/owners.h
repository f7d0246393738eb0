// Whose each file of the host code is.
#pragma once

#include "infer/tokens.h"

void owners_find(Tokens *tokens);
