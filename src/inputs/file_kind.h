// Files that should have held device code, and cannot be read.
#pragma once

#include "util/bytes.h"

// Why the file cannot be read, with the cure; NULL if there is no such reason.
const char *file_kind_obstacle(Bytes bytes);
// Whether its name says that it is built code, results, or a package of them.
bool file_kind_is_expected(const char *path);
// Whether it has a name that the `save` setting gives.
bool file_kind_is_saved_result(const char *path);
