// Undoes what happens to a log on its way through terminals, build tools, CI services and forums.
#pragma once

#include "util/bytes.h"
#include "util/text.h"

typedef struct {
    // Gets each line that is not empty: printable ASCII with single spaces, no quotes, colours or prefixes.
    void (*on_line)(void *context, const char *line);
    void *context;
    Text line; // give it an arena
    enum { OUTSIDE_ESCAPE, AFTER_ESCAPE, INSIDE_ESCAPE } escape;
} LogLines;

void log_lines_feed(LogLines *lines, Bytes chunk);
void log_lines_finish(LogLines *lines);
