// The members of an archive, with cut files refused.
#pragma once

#include "util/bytes.h"
#include "util/error.h"

typedef bool (*MemberVisitor)(void *context, const char *name, Bytes contents, Error *error);

// Stops at the first member that is damaged, or that the visitor fails on, and names it in the error.
bool archive_walk(Bytes bytes, MemberVisitor visit, void *context, Error *error);
bool archive_is_thin(Bytes bytes);
// The files that a thin archive names. `path` is its own.
bool archive_list_thin(Arena *arena, Bytes bytes, const char *path, Strings *files, Error *error);
