// What main.cpp has, out of the guard's sight. Each value that it gives or writes is the call's `unseen`
// input, or in an unsteady call some number above that.
#pragma once

#include <cstddef>
#include <cstdint>

#include <cuda_runtime_api.h>

typedef void (*Kernel)(float *, int);

int setting();
int outside(int value);
void remember(int *variable);
void alter_remembered();
void call_back(void (*function)(int *), int *variable);
void throw_if_odd(int value);

// As if the GPU wrote to it, it changes with each launch and query.
extern volatile int mapped;

// A run with undefined behaviour shows nothing, and one that an assert or a throw stops goes on with its next
// entry.
void enter(void (*entry)(const int64_t *), const int64_t *arguments);
// The generated plain.cpp has this.
void call_case(int64_t index, const int64_t *arguments);
