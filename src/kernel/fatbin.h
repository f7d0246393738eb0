// Fatbin containers: listing their images, and unpacking one. docs/nvcc-files.md has the format.
#pragma once

#include "kernel/module.h"

// The largest image that is unpacked. The largest in NVIDIA's own libraries is about 30 MiB.
enum { MAX_IMAGE_BYTES = 1 << 30 };

bool fatbin_is_one(Bytes bytes);
// Reads the headers of the container at the cursor into `module`, and moves past it and any padding.
bool fatbin_scan(Arena *arena, Cursor *cursor, Module *module, Error *error);

// Holds one unpacked image at a time. Start it zeroed.
typedef struct {
    uint8_t *buffer;
    size_t capacity;
    struct ZSTD_DCtx_s *zstd;
} Unpacker;

// `image` lasts until the unpacker's next use.
bool unpacker_unpack(Unpacker *unpacker, Payload payload, Bytes *image, Error *error);
void unpacker_free(Unpacker *unpacker);
