// People type a range in many ways, and only LOW..HIGH is read. These put a refused value into that form, for
// its message: `1 to 4,096` and `<= 2^12` both give `1..4096`.
#pragma once

#include "util/document.h"

// What to write for the input `name` in place of the text, or NULL if it is not plain what was meant.
const char *range_hint_for_text(Arena *arena, const char *name, const char *text);
// The same for a list or a mapping, such as [1, 4096] or {min: 1, max: 4096}.
const char *range_hint_for_node(Arena *arena, const char *name, const Node *value);
// Whether the text compares the input itself with its ends, as `1 <= n <= 4096` does.
bool range_hint_is_comparison(Arena *arena, const char *name, const char *text);
