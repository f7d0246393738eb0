#include "launch/causes.h"

#include "util/text.h"

static bool losses_equal(const Loss *a, const Loss *b) {
    return a->reason == b->reason && places_share_line(a->place, b->place) &&
           string_equals(a->detail, b->detail);
}

void causes_add(Arena *arena, Causes *causes, const Loss *loss, uint32_t groups) {
    for (size_t i = 0; i < causes->count; i++)
        if (losses_equal(causes->items[i].loss, loss)) {
            causes->items[i].groups |= groups;
            return;
        }
    PUSH(arena, causes, (UncheckedCause){loss_keep(arena, loss), groups});
}

void causes_add_all(Arena *arena, Causes *causes, const Causes *others) {
    for (size_t i = 0; i < others->count; i++)
        causes_add(arena, causes, others->items[i].loss, others->items[i].groups);
}
