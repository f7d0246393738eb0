// The code that gives a static of a function its value, in the first call that reaches it.
#pragma once

#include "ir/program.h"

typedef struct {
    Symbol *guard;
    Symbol *variable;
    bool is_entangled; // it shares a value with the call that runs it, and so might do otherwise in another
} Initializer;

// By the blocks' numbers. The blocks of no initialiser share an entangled one.
Initializer **initializers_of(Arena *arena, const Program *program, const Function *function);
