// Unpacks modules' cubins and reads their kernels, on every core, holding one cubin for each.
#pragma once

#include "kernel/module.h"

typedef void (*Progress)(size_t done, size_t total);

// An image that cannot be read gets a `problem`. `progress` may be NULL.
void modules_load(Arena *arena, Modules *modules, Progress progress);
