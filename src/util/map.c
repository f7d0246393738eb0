#include "util/map.h"

#include <libiberty/hashtab.h>
#include <string.h>

typedef struct {
    const char *key;
    void *value;
    hashval_t hash;
} Pair;

static hashval_t pair_hash(const void *pair) {
    return ((const Pair *)pair)->hash;
}

static int pairs_equal(const void *left, const void *right) {
    const Pair *a = left;
    const Pair *b = right;
    return a->hash == b->hash && strcmp(a->key, b->key) == 0;
}

static Pair pair_for(const char *key) {
    return (Pair){.key = key, .hash = iterative_hash(key, strlen(key), 0)};
}

static void *allocate(void *arena, size_t count, size_t size) {
    return arena_alloc(arena, count, size);
}

void *map_get(const Map *map, const char *key) {
    if (!map->table)
        return NULL;
    const Pair wanted = pair_for(key);
    const Pair *found = htab_find(map->table, &wanted);
    return found ? found->value : NULL;
}

void **map_slot(Map *map, const char *key) {
    if (!map->table)
        map->table = htab_create_alloc_ex(7, pair_hash, pairs_equal, NULL, map->arena, allocate, NULL);
    const Pair wanted = pair_for(key);
    Pair **slot = (Pair **)htab_find_slot(map->table, &wanted, INSERT);
    if (!*slot) {
        *slot = NEW(map->arena, Pair, 1);
        **slot = wanted;
    }
    return &(*slot)->value;
}

void *map_obtain(Map *map, const char *key, size_t size) {
    void **slot = map_slot(map, key);
    if (!*slot)
        *slot = arena_alloc(map->arena, 1, size);
    return *slot;
}

bool map_add(Map *map, const char *key) {
    void **slot = map_slot(map, key);
    const bool is_new = !*slot;
    *slot = slot;
    return is_new;
}

typedef struct {
    uint64_t key[3];
    uint32_t value;
    hashval_t hash;
} NumberPair;

static hashval_t number_pair_hash(const void *pair) {
    return ((const NumberPair *)pair)->hash;
}

static int number_pairs_equal(const void *left, const void *right) {
    return memcmp(left, right, sizeof((NumberPair *)NULL)->key) == 0;
}

// libiberty's own hash takes a byte at a time.
static NumberPair number_pair_for(uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t mixed = a * 0x9e3779b97f4a7c15U + b * 0xc2b2ae3d27d4eb4fU + c * 0x165667b19e3779f9U;
    return (NumberPair){{a, b, c}, .hash = (hashval_t)(mixed ^ mixed >> 32)};
}

uint32_t *number_map_slot(NumberMap *map, uint64_t a, uint64_t b, uint64_t c) {
    if (!map->table)
        map->table =
            htab_create_alloc_ex(31, number_pair_hash, number_pairs_equal, NULL, map->arena, allocate, NULL);
    const NumberPair wanted = number_pair_for(a, b, c);
    NumberPair **slot = (NumberPair **)htab_find_slot(map->table, &wanted, INSERT);
    if (!*slot)
        *slot = COPY(map->arena, &wanted);
    return &(*slot)->value;
}

uint32_t number_map_get(const NumberMap *map, uint64_t a, uint64_t b, uint64_t c) {
    const NumberPair wanted = number_pair_for(a, b, c);
    const NumberPair *found = map->table ? htab_find(map->table, &wanted) : NULL;
    return found ? found->value : 0;
}
