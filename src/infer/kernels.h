// Which functions are kernels. The host code shows that only for those that it defines: nvcc's front end
// takes away `__global__`, so a kernel of another file looks like any function. Its input still has the
// attribute.
#pragma once

#include "infer/outline.h"

// What `__global__` comes to in that input.
#define KERNEL_ATTRIBUTE "((global))"

// From just after that, adds to the set each name before a `(` or a `<`, and gives where the declaration's
// body starts, or its end. The kernel's name is among them.
const char *kernel_note_names(Arena *arena, const char *at, const char *end, Map *names);
// Sets names_kernel on the words of the kernels that the program or its libraries declare.
void kernels_find(Tokens *tokens, const Outline *outline, Bytes preprocessed);
// Whether the token names a kernel in the program's code, other than to declare it.
bool kernel_is_named_at(const Tokens *tokens, const Outline *outline, size_t index);
// Sets is_declared_kernel on the symbols.
void kernels_mark(const Tokens *tokens, Program *program);
// `k`, for the symbol of `void a::k<1>(int)`.
const char *kernel_plain_name(Arena *arena, const char *symbol);
