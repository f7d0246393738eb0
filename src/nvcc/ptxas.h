// Assembling PTX with the toolkit's ptxas, to estimate what the driver will make of it.
#pragma once

#include "launch/figures.h"
#include "nvcc/invocation.h"
#include "util/bytes.h"
#include "util/text.h"

// The options that this compile would give ptxas, separated by spaces.
const char *ptxas_options_of(Arena *arena, const Invocation *invocation);
// Gives the cubin, and adds ptxas's resource lines to `log`.
bool ptxas_assemble(Arena *arena, const char *ptxas, Bytes ptx, ArchId target, const char *options,
                    Bytes *cubin, Text *log, Error *error);
