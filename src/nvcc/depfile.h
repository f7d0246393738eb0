// Adding the manifest to the depfile that nvcc wrote, so that an edit of it recompiles.
#pragma once

#include "util/error.h"

// `files` are absolute paths.
bool depfile_add(Arena *arena, const char *path, Strings files, Error *error);
