// Looks for values that meet some goals by changing one leaf at a time. It can show that there are some,
// never that there are none, and it finds them where ranges are too loose to lead the way, as among
// divisions.
#pragma once

#include "formula/search.h"

// `ranges` has what each term may be. On success each leaf's is narrowed to its value.
bool walk_to_goals(Search *search, Arena *arena, const GoalSlice *slice, size_t most_moves, Range *ranges);
