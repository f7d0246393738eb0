// A --keep-dir on ccache's command line would be part of its hash, and so never hit. But ccache hashes
// nothing of its prefix_command, and runs that only on a miss. So the guard names itself as the prefix, and
// adds the options there.
#pragma once
#include "nvcc/compiler.h"

// The name of the link, in the kept folder, by which the guard is run as that prefix.
#define CCACHE_PREFIX_NAME "nvcc-guard-keep"

// False unless the cache is a ccache that has no prefix from the environment.
bool ccache_prefix_is_possible(const Compiler *compiler);
// Adds what that takes to ccache's environment.
void ccache_prefix_set_up(Arena *arena, const Compiler *compiler, const char *kept_folder,
                          Variables *environment);
// As the prefix at `self`, becomes the compile that `words` are. Returns only if it cannot.
bool ccache_prefix_run(Arena *arena, const char *self, Strings words, Error *error);
