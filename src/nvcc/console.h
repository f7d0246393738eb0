// Passes nvcc's stderr on, line by line, less the resource lines that only the guard asked for.
#pragma once

#include "nvcc/invocation.h"
#include "util/bytes.h"
#include "util/text.h"

typedef struct {
    const Invocation *invocation;
    void (*on_resource_line)(void *context, Bytes line); // shown or not, but for timings
    void *context;
    Text line; // give it an arena
    bool after_properties;
} Console;

// Has the shape of Process.on_output.
void console_feed(void *console, Bytes chunk);
void console_finish(Console *console);
