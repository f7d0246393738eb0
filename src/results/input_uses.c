#include "results/input_uses.h"

#include "launch/figures.h"
#include "util/text.h"

static int compare_places(Place a, Place b) {
    int order = string_compare(a.file, b.file);
    THEN(order, figure_compare(a.line, b.line));
    return THEN(order, figure_compare(a.column, b.column));
}

static int compare_uses(const void *left, const void *right) {
    const InputUse *a = left;
    const InputUse *b = right;
    int order = compare_places(a->stated_at, b->stated_at);
    THEN(order, b->replaces_local - a->replaces_local);
    THEN(order, compare_places(a->place, b->place));
    return THEN(order, string_compare(a->kernel, b->kernel));
}

InputUses input_uses_sorted(Arena *arena, InputUses uses) {
    InputUses sorted = {0};
    PUSH_ALL(arena, &sorted, uses);
    SORT(&sorted, compare_uses);
    return sorted;
}

bool input_uses_share_input(const InputUse *a, const InputUse *b) {
    return !compare_places(a->stated_at, b->stated_at);
}
