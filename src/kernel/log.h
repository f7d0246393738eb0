// Reads kernels from the text of ptxas, nvlink, the driver's JIT and cuobjdump -res-usage, as a stream.
#pragma once

#include "kernel/module.h"

typedef struct Log Log;

Log *log_new(Arena *arena);
void log_feed(Log *log, Bytes chunk);
// Ends the stream. `assumed` is the architecture to take for nvlink lines that name none, or 0.
void log_finish(Log *log, uint32_t assumed);

// Adds a copy of `blank` for each kernel, since a log does not say which kernels share a module.
void log_modules(const Log *log, const Module *blank, Modules *modules);
bool log_has_kernels(const Log *log);
// Whether the log has figures for one of the module's kernels.
bool log_covers(const Log *log, const Module *module);
// Copies spill bytes, which only the text has, to the image's kernels. `arch` is what they were assembled
// for.
void log_add_spills(const Log *log, ArchId arch, Image *image);
