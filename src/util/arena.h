// Memory that is freed all at once, and growable arrays in it. An arena belongs to one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct Arena Arena;

Arena *arena_new(void);
// An arena that is freed with its parent, for another thread to use.
Arena *arena_child(Arena *parent);
void arena_free(Arena *arena);

// Zeroed memory, never NULL.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
// A copy of what the pointer points to, or NULL for NULL.
#define COPY(arena, pointer) arena_copy(arena, pointer, sizeof *(pointer))
void *arena_copy(Arena *arena, const void *memory, size_t size);

// When memory runs out the handler is called, and must not return. Without one the program aborts.
void memory_on_exhaustion(void (*handler)(void));
// realloc that never fails.
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t size);

#define LIST(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

// Appends to a LIST. Pointers to its earlier items do not survive this.
#define PUSH(arena, list, ...)                                                                               \
    ((list)->items = list_reserve(arena, (list)->items, (list)->count, &(list)->capacity,                    \
                                  sizeof(__typeof__(*(list)->items))),                                       \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)
// Appends the items of another LIST.
#define PUSH_ALL(arena, list, other)                                                                         \
    for (size_t pushed = 0; pushed < (other).count; pushed++)                                                \
    PUSH(arena, list, (other).items[pushed])
#define LAST(list) (&(list)->items[(list)->count - 1])
#define SORT(list, compare)                                                                                  \
    list_sort((list)->items, (list)->count, sizeof(__typeof__(*(list)->items)), compare)

__attribute__((returns_nonnull)) void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity,
                                                    size_t size);
void list_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

typedef LIST(const char *) Strings;
