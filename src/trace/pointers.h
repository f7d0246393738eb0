// Which variable each use of a pointer reads or may write, as far as that shows without following any value.
// A variable that nothing writes keeps its first value, so this decides which are constants.
#pragma once

#include "ir/program.h"

typedef struct Pointers Pointers;

// `block` is NULL for a use at the end of one.
typedef void (*UseNoter)(void *context, const Block *block, Symbol *symbol, bool may_write);

Pointers *pointers_new(Arena *arena, const Program *program);
// Tells of each use of a symbol, or of a pointer into one. A use that is not understood may write.
void pointers_scan(Pointers *pointers, const Function *function, UseNoter note, void *context);
// The variable that a function with no parameters returns by reference, as a singleton's does; else NULL.
// That return is no write, so it is for the caller to tell whether code out of sight can call the function.
Symbol *pointers_returned_by(Pointers *pointers, const Symbol *function);
