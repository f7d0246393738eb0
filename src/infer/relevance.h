// Which declarations may bear on a launch, judged by the names in them and not by their grammar. The pruner
// takes no chances with these, so a mistake in the outline costs time and not a launch.
#pragma once

#include "infer/outline.h"

// Sets is_relevant. Call it after kernels_find.
void relevance_find(Tokens *tokens, Outline *outline);
bool token_is_relevant(const Tokens *tokens, size_t index);
