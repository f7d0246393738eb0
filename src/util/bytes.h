// Bytes from outside, and the bounds-checked cursor through which they are read.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of_string(const char *string) {
    return (Bytes){(const uint8_t *)string, strlen(string)};
}

static inline bool bytes_start_with(Bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

// A read past the end gives nothing and sets `overrun`, so a run of reads needs one check.
typedef struct {
    Bytes rest;
    bool overrun;
} Cursor;

static inline Bytes cursor_take(Cursor *cursor, uint64_t size) {
    if (size > cursor->rest.size) {
        *cursor = (Cursor){.overrun = true};
        return (Bytes){0};
    }
    const Bytes taken = {cursor->rest.data, (size_t)size};
    if (size)
        cursor->rest = (Bytes){taken.data + size, cursor->rest.size - taken.size};
    return taken;
}

static inline Cursor cursor_at(Bytes bytes, uint64_t offset) {
    Cursor cursor = {.rest = bytes};
    cursor_take(&cursor, offset);
    return cursor;
}

// A little-endian number of up to 8 bytes.
static inline uint64_t cursor_number(Cursor *cursor, size_t size) {
    const Bytes bytes = cursor_take(cursor, size);
    uint64_t number = 0;
    for (size_t i = bytes.size; i > 0; i--)
        number = number << 8 | bytes.data[i - 1];
    return number;
}

// The same at an offset; 0 past the end.
static inline uint64_t bytes_number(Bytes bytes, uint64_t offset, size_t size) {
    Cursor cursor = cursor_at(bytes, offset);
    return cursor_number(&cursor, size);
}
