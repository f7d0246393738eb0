// Reading, writing and walking files.
#pragma once

#include "util/bytes.h"
#include "util/error.h"

// The whole file, followed by a NUL that `size` does not count.
bool file_read(Arena *arena, const char *path, size_t max_bytes, Bytes *contents, Error *error);
bool file_write(const char *path, Bytes contents, Error *error);
// The same, but a reader sees the old file or the new one, never a part.
bool file_replace(Arena *arena, const char *path, Bytes contents, Error *error);
// False, with errno set, if the descriptor did not take all of it.
bool file_write_all(int descriptor, Bytes contents);

// Whether its folder has the name, even as a broken link.
bool file_is_listed(const char *path);
bool file_is_regular(const char *path);
bool file_is_executable(const char *path);
bool file_is_same(const char *a, const char *b);
bool folder_exists(const char *path);
// The executable files of this name, in order. `search` is the value of PATH, or NULL.
Strings programs_on_path(Arena *arena, const char *search, const char *name);

// Makes the folder and its parents.
bool folder_make(Arena *arena, const char *path, Error *error);
// The same, for the user alone.
bool folder_make_private(Arena *arena, const char *path, Error *error);
// A new private folder in TMPDIR, as an absolute path; NULL on failure.
const char *folder_make_temporary(Arena *arena, Error *error);
void folder_remove_tree(const char *path);
// Adds the files below the folder, sorted. Links to folders, and folders that `skip` names, are not entered.
// With no `skip`, none is.
bool folder_list(Arena *arena, const char *path, bool (*skip)(const char *name), Strings *files,
                 Error *error);
