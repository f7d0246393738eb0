#include "launch/doubts.h"

#include <string.h>

Doubts doubts_copy(Arena *arena, Copier *copier, Doubts doubts) {
    Doubts copies = {0};
    for (size_t i = 0; i < doubts.count; i++) {
        Doubt doubt = doubts.items[i];
        doubt.where = formula_copy(copier, doubt.where);
        if (!doubt.where)
            continue;
        doubt.why = formula_copy(copier, doubt.why);
        PUSH(arena, &copies, doubt);
    }
    return copies;
}

bool doubts_equal(Doubts a, Doubts b) {
    return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count * sizeof(Doubt)) == 0);
}
