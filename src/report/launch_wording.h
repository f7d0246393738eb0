// A launch's problems and fixes, in words.
#pragma once

#include "gpu/advice.h"

typedef struct {

    const char *reason;
    const char *cuda_error; // NULL where it is not known
    const char *cuda_text;
} CauseWords;

extern const CauseWords cause_words[CAUSE_COUNT];

// The arithmetic behind a problem.
const char *wording_of_problem(Arena *arena, const Attempt *attempt, Problem problem);
const char *wording_of_fix(Arena *arena, const Attempt *attempt, Fix fix);
// The same for a library's launch, whose source is not the user's to change. It is "" if nothing helps.
const char *wording_of_callers_fix(Arena *arena, const Attempt *attempt, Fix fix);
// A step from advice_for_occupancy, with what it gains.
const char *wording_of_step(Arena *arena, const Attempt *attempt, Fix step);
// 0.375 as "37.5%".
const char *wording_of_fraction(Arena *arena, double fraction);
