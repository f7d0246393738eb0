// Whose each file of the host code is.
#pragma once

#include "infer/tokens.h"

// The toolkit's folder is the one that holds this.
#define TOOLKIT_ANCHOR "/crt/device_functions.h"

// For one file, whose path and `is_system` are set. The folder may be NULL.
void owner_find(Arena *arena, const char *toolkit_folder, SourceFile *file);
void owners_find(Tokens *tokens);
