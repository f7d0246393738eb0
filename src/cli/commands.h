// Each takes the words after its own name, and gives the exit status.
#pragma once

#include "util/arena.h"

enum { STATUS_OK = 0, STATUS_FINDINGS = 1, STATUS_TROUBLE = 2 };

int command_check(Arena *arena, Strings words);
int command_explain(Arena *arena, Strings words);
int command_init(Arena *arena, Strings words);
int command_doctor(Arena *arena, Strings words);
int command_cmake_include(Arena *arena, Strings words);
int command_help(Arena *arena, Strings words);
int command_version(Arena *arena, Strings words);
// For when ccache runs the guard, by a name that the guard gave it, in front of a compile.
bool command_is_ccache_prefix(const char *self);
int command_ccache_prefix(Arena *arena, const char *self, Strings words);
// nvcc's arguments, perhaps after a cache's or a compiler's name.
int command_compile(Arena *arena, Strings words);
