#include "util/error.h"

#include "util/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool places_share_line(Place a, Place b) {
    return a.line == b.line && string_equals(a.file, b.file);
}

const char *place_line_key(Arena *arena, const char *subject, Place place) {
    return string_printf(arena, "%s\n%" PRIu32 " %s", subject ? subject : "", place.line,
                         place.file ? place.file : "");
}

void error_set(Error *error, Place place, const char *format, ...) {
    // The old message may be one of the arguments.
    char message[sizeof error->message] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, sizeof message);
    error->place = place;
}
