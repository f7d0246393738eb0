// The entries under a manifest's `kernels`.
#pragma once

#include "manifest/fields.h"

// Adds the entry to the reader's manifest.
bool entry_read(Reader *reader, const Node *value, void *unused);
// Finds the mistakes in its expressions that need no kernel to show. Call it once all constants are read.
bool entry_check(Arena *arena, Entry *entry, Environment *environment, Error *error);
