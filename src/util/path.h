// Paths, and how reports show them.
#pragma once

#include "util/arena.h"

// The last component.
const char *path_name(const char *path);
// The last component's suffix with its dot, or "".
const char *path_suffix(const char *path);
// The last component without its suffix.
const char *path_stem(Arena *arena, const char *path);
// All but the last component, or ".".
const char *path_folder(Arena *arena, const char *path);
// `name` as seen from `folder`; an absolute name stands alone.
const char *path_join(Arena *arena, const char *folder, const char *name);
// An absolute path whose folders hold no links. The last component stays as named, and need not exist.
const char *path_absolute(Arena *arena, const char *path);
// With every link followed; NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
// The way from a folder to a path. Both are absolute, and the folder holds no links.
const char *path_relative(Arena *arena, const char *folder, const char *path);
// As in a URI, so that any bytes become ASCII; and back.
const char *path_encode(Arena *arena, const char *path);
const char *path_decode(Arena *arena, const char *encoded);
const char *path_temporary_folder(void);

// It has .git or .hg, or is the workspace of a CI job, whose checkout may have neither.
bool path_is_repository_root(Arena *arena, const char *folder);
// The nearest root of a repository, at or above an absolute folder; NULL if there is none.
const char *path_repository_above(Arena *arena, const char *folder);
// What reports' paths are relative to: the root of the working directory's repository, else that directory.
const char *path_report_root(Arena *arena);
// The path as a report shows it.
const char *path_for_report(Arena *arena, const char *path);
