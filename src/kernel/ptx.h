// The little that the guard reads from PTX itself. Its figures come from ptxas.
#pragma once

#include "kernel/module.h"

// What nvcc gives ptxas under -G.
#define PTXAS_DEBUG_OPTIONS "-g --dont-merge-basicblocks --return-at-end"

// Whether the text is PTX. If so, fills in the image, whose architecture is 0 if the header lacks one.
bool ptx_scan(Bytes text, Image *image);
// Its kernels, with names and no figures.
Kernels ptx_kernels(Arena *arena, Bytes text);
