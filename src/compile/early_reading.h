// nvcc writes a source's host code well before it ends, and then waits for ptxas and the host compiler. The
// guard reads the launches in that time, so that with a core to spare the build takes hardly longer.
#pragma once
#include "infer/inference.h"
#include "util/process.h"

typedef struct EarlyReading EarlyReading;

// Makes the reading of these sources the side work of nvcc's process. NULL if the folder cannot be watched.
EarlyReading *early_reading_start(Arena *arena, Inference *inference, const char *kept_folder,
                                  Strings sources, Process *nvcc);
// These two take NULL. The first is false if the source is still to be read.
bool early_reading_take(const EarlyReading *early, const char *source, Launches *launches);
void early_reading_end(const EarlyReading *early);
