// A function that can fail returns false (or NULL) and says why in an Error. Only cli/ prints it.
#pragma once

#include "util/arena.h"

// A position in a user's file. The line and column count from 1, and are 0 when unknown.
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
} Place;

bool places_share_line(Place a, Place b);
// A map's key for a line, and for what `subject` names there. The subject may be NULL.
const char *place_line_key(Arena *arena, const char *subject, Place place);

typedef struct {
    Place place;
    char message[1024];
} Error;

PRINTF_LIKE(3) void error_set(Error *error, Place place, const char *format, ...);

// Each is false, so that `return FAIL(...)` reports and leaves.
#define FAIL_AT(error, place, ...) (error_set(error, place, __VA_ARGS__), false)
#define FAIL(error, ...) FAIL_AT(error, (Place){0}, __VA_ARGS__)
#define FAIL_IN(error, path, ...) FAIL_AT(error, (Place){.file = (path)}, __VA_ARGS__)
