// Any bytes, as a build log. It must read the same whole as in chunks.
#include "fuzz.h"
#include "kernel/log.h"
#include "nvcc/dry_run.h"

static Modules read_in_chunks(Arena *arena, Bytes text, size_t chunk_bytes) {
    Log *log = log_new(arena);
    Modules modules = {0};
    for (Cursor cursor = {.rest = text}; cursor.rest.size;)
        log_feed(log, cursor_take(&cursor, chunk_bytes < cursor.rest.size ? chunk_bytes : cursor.rest.size));
    log_finish(log, 0);
    log_modules(log, &(Module){.input = "input"}, &modules);
    for (size_t i = 0; i < modules.count; i++)
        assert(log_covers(log, &modules.items[i]));
    return modules;
}

static void check_same(const Module *a, const Module *b) {
    assert(a->images.count == b->images.count);
    for (size_t i = 0; i < a->images.count; i++) {
        const Kernel *first = a->images.items[i].kernels.items;
        const Kernel *second = b->images.items[i].kernels.items;
        check_kernels(&a->images.items[i].kernels);
        assert(string_equals(first->symbol, second->symbol) && string_equals(first->caveat, second->caveat));
        assert(first->needs.registers == second->needs.registers &&
               first->needs.stack == second->needs.stack);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const Modules whole = read_in_chunks(arena, (Bytes){data, size}, size);
    const Modules chunked = read_in_chunks(arena, (Bytes){data, size}, 1 + size % 61);
    assert(whole.count == chunked.count);
    for (size_t i = 0; i < whole.count; i++)
        check_same(&whole.items[i], &chunked.items[i]);
    dry_run_read(arena, string_slice(arena, (const char *)data, size), (Variables){0});
    arena_free(arena);
    return 0;
}
