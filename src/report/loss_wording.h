// Why a launch is unchecked, in words, and what would settle it. Each is printable.
#pragma once

#include "results/results.h"

// "the block comes from erf() at a.cu:4", or "device code launches it". `groups` is the set of FigureGroup
// that the loss leaves unchecked, and `launch` stands in if the loss has no place.
const char *wording_of_loss(Arena *arena, const Loss *loss, uint32_t groups, Place launch);
// The same for the first of the launch's reasons, or "" if it has none. It takes NULL.
const char *wording_of_why(Arena *arena, const LaunchResult *result);
// "b.cu:2 launches 'k', which none of these files defines".
const char *wording_of_missing_kernel(Arena *arena, const LaunchResult *result);
// What to do about such a loss, apart from stating the figures in an entry; "" if nothing else helps.
const char *wording_of_cure(LossReason reason);
// "the block and the grid".
const char *wording_of_figures(Arena *arena, uint32_t groups);
