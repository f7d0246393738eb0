// What the manifest's inputs and figures did to the source's launches, in words. Each is printable.
#pragma once

#include "results/finding.h"

// A failure or a ceiling that was taken away: "a.cu:2 fails once rows is 1,025 or more [block-size]".
const char *wording_of_hidden(Arena *arena, const Details *hidden);
// A line for each of the first `most` inputs, with the launches that it reached, and one that counts the
// rest.
Strings wording_of_input_uses(Arena *arena, const Results *results, size_t most);
