#include "util/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer each allocation is a block of its own, so that overruns are seen.
#ifdef ARENA_SEPARATE_BLOCKS
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 64 * 1024 };
#endif

enum { SMALL_BLOCKS = 4 };

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) uint8_t bytes[];
} Block;

struct Arena {
    Block *blocks;
    uint8_t *free_space;
    size_t free_bytes;
    size_t small_blocks;
    Arena *first_child;
    Arena *next_sibling;
};

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void)) {
    exhaustion_handler = handler;
}

_Noreturn static void exhausted(void) {
    if (exhaustion_handler)
        exhaustion_handler();
    abort();
}

void *memory_resize(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    if (!resized)
        exhausted();
    return resized;
}

Arena *arena_new(void) {
    Arena *arena = memory_resize(NULL, sizeof *arena);
    *arena = (Arena){0};
    return arena;
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_new();
    child->next_sibling = parent->first_child;
    parent->first_child = child;
    return child;
}

void arena_free(Arena *arena) {
    for (Arena *child = arena->first_child, *next; child; child = next) {
        next = child->next_sibling;
        arena_free(child);
    }
    for (Block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

static uint8_t *add_block(Arena *arena, size_t bytes) {
    Block *block = calloc(1, sizeof *block + bytes);
    if (!block)
        exhausted();
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        exhausted();
    if (bytes + 1 > BLOCK_BYTES / 8)
        return add_block(arena, bytes);
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->free_space || bytes > arena->free_bytes) {
        // Many arenas live for one small job, so the first blocks are small.
        arena->free_bytes = arena->small_blocks++ < SMALL_BLOCKS ? BLOCK_BYTES / 8 : BLOCK_BYTES;
        arena->free_space = add_block(arena, arena->free_bytes);
    }
    void *memory = arena->free_space;
    arena->free_space += bytes;
    arena->free_bytes -= bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *memory, size_t size) {
    return memory ? memcpy(arena_alloc(arena, 1, size), memory, size) : NULL;
}

void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = count ? count * 2 : 1;
    void *grown = arena_alloc(arena, *capacity, size);
    if (items)
        memcpy(grown, items, count * size);
    return grown;
}

void list_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
