// Large files, mapped so that only the parts that are read cost anything.
#pragma once

#include "util/bytes.h"
#include "util/error.h"

// Maps a regular file, read-only.
bool mapping_open(const char *path, Bytes *contents, Error *error);
void mapping_close(Bytes contents);
// Gives back the memory under this part of a mapping. It can still be read.
void mapping_release(Bytes part);
