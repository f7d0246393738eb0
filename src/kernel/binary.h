// Finds the modules in an object, archive, library, program, fatbin, cubin or PTX file. It reads only their
// headers: load.h gets the kernels.
#pragma once

#include "kernel/module.h"

// Whether the bytes start as one of those formats.
bool binary_is_one(Bytes bytes);
// Adds a copy of `blank` for each module, filled in and numbered. They point into `bytes`.
bool binary_scan(Arena *arena, Bytes bytes, const Module *blank, Modules *modules, Error *error);
// Whether it is, or holds, a CUDA object whose device code lies within the host compiler's code for LTO.
bool binary_hides_kernels(Bytes bytes);
