// Looks for values of a formula's leaves that meet some goals. Ranges are narrowed up and down the terms,
// and split where that settles nothing, so "no" holds for every value and "yes" comes with one that was
// evaluated.
#pragma once

#include "formula/memo.h"

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNDECIDED } Answer;

typedef struct {
    Arena *arena;
    const Terms *terms;
    int64_t steps_left; // for all of its questions together
    int64_t (*resident_blocks)(const void *context, int64_t threads, int64_t dynamic_smem); // or NULL
    const void *context;
    Memo *memo;           // or NULL
    bool ignores_types;   // as if every number but a stated input could be of any size
    bool ignores_masks;   // and as if no number had a largest value, nor a wide mask gave it one
    bool signed_may_wrap; // as the hardware has it; only for hurried questions, which the memo does not keep
    bool caps_may_wrap;   // an exact goal allows a wrap under a min or a remainder, or of an input's sign
    bool focus_only;      // goals that share no leaf with the focus are taken to be met
    const Range *hint;    // an earlier answer, for `hint_count` terms; the next is often near it
    size_t hint_count;
    bool is_hurried; // it only narrows, and splits a little
    bool gave_up;    // some question was undecided
    Range *values;   // by term, after narrowing or a "yes"; a term that the goals do not need is no point
} Search;

// What a term can be, given what its operands can be.
Range search_evaluate(const Search *search, const Term *term, const Range *values);
// False if narrowing alone shows that the goals cannot be met.
bool search_narrow(Search *search, const Goals *goals);
// On a "yes", `found` has the values by the slice's terms, in `arena`.
Answer search_slice(Search *search, Arena *arena, const GoalSlice *slice, const Range **found);
// It splits what bears on `focus` first, and tries small values before large and negative ones.
Answer search_solve(Search *search, const Goals *goals, Formula focus);
// After a "yes" in which `term` is not negative: leaves in `values` one with its least such value.
Answer search_least(Search *search, const Goals *goals, Formula focus, Formula term);
