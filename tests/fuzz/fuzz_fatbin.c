// Any bytes, as a fatbin, a host object, an archive or PTX: scanned, unpacked and read.
#include "fuzz.h"
#include "inputs/file_kind.h"
#include "kernel/archive.h"
#include "kernel/binary.h"
#include "kernel/cubin.h"
#include "kernel/fatbin.h"
#include "kernel/ptx.h"

// Images up to MAX_IMAGE_BYTES are legal, but the sanitizer takes seconds to set so much memory aside.
enum { MAX_FUZZED_IMAGE_BYTES = 16 << 20 };

static void read_image(Arena *arena, Unpacker *unpacker, Image *image) {
    const uint64_t size = image->payload.unpacked_size;
    Map names = {.arena = arena};
    Bytes bytes;
    Error error;
    if ((size > MAX_FUZZED_IMAGE_BYTES && size <= MAX_IMAGE_BYTES) ||
        !unpacker_unpack(unpacker, image->payload, &bytes, &error))
        return;
    if (image->kind == IMAGE_PTX)
        image->kernels = ptx_kernels(arena, bytes);
    else if (image->kind == IMAGE_CUBIN)
        cubin_read(arena, bytes, &names, image, &error);
    check_kernels(&image->kernels);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Modules modules = {0};
    Unpacker unpacker = {0};
    Error error = {0};
    const Bytes input = {data, size};
    Strings members = {0};
    const char *obstacle = file_kind_obstacle(input);
    assert(!obstacle || *obstacle);
    if (archive_is_thin(input) && !archive_list_thin(arena, input, "thin.a", &members, &error))
        assert(*error.message);
    if (binary_is_one(input) && !binary_scan(arena, input, &(Module){.input = "input"}, &modules, &error))
        assert(*error.message && !modules.count);
    for (size_t i = 0; i < modules.count; i++)
        for (size_t j = 0; j < modules.items[i].images.count; j++)
            read_image(arena, &unpacker, &modules.items[i].images.items[j]);
    unpacker_free(&unpacker);
    arena_free(arena);
    return 0;
}
