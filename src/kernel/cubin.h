// Reads what each kernel needs from a cubin. docs/nvcc-files.md has the format.
#pragma once

#include "kernel/module.h"
#include "util/map.h"

// From sm_90 each block gives up this much shared memory, and some tools count it as the kernel's.
enum { RESERVED_SMEM_BYTES = 1024, RESERVED_SMEM_COUNTED_FROM = 90 };

bool cubin_is_one(Bytes bytes);
// Fills in the image's kernels and basis, and its architecture if that is unknown. Nothing points into
// `bytes`. `names` remembers symbols between calls, so that one built for several architectures is demangled
// once.
bool cubin_read(Arena *arena, Bytes bytes, Map *names, Image *image, Error *error);
