// Clang's integers have no sign, but a function's symbol tells those of its parameters. A floor or a ceiling
// is then on the value that the caller knows.
#pragma once

#include "ir/program.h"

// The type of each parameter, with its sign if either the compiler or the symbol tells it.
const IntType *signature_types(Arena *arena, const Function *function);
// A bit for each of so many arguments that is a reference, or the `this` of a method.
uint64_t signature_references(Arena *arena, const Symbol *callee, size_t count);
