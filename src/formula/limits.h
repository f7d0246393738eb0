// The limits of formulas and of the search, each with its reason. Past one, a value is lost or a question is
// undecided: no limit can make an answer wrong. A step is one evaluation of one term, so that no result
// depends on the machine's speed.
#pragma once

enum {
    // Terms are walked by recursion, and this keeps it well within a thread's stack.
    MAX_TERM_DEPTH = 400,
    // A term's size as a tree doubles with each shared operand, so it is counted no further than this.
    MAX_TERM_SIZE = 1 << 20,
    // A test of a choice is pushed into its arms, which copies them, only while the choice is this small.
    MAX_SPREAD_SIZE = 64,
    // A sum is taken apart as a tree, and only while it is this small.
    MAX_SUM_SIZE = 200,
    // Enough for every figure of a launch, the inputs of a witness, and the bound that is in question.
    MAX_GOALS = 40,
    // One hard question must leave steps for the launch's other bounds.
    STEPS_A_QUESTION = 300000,
    // Narrowing can go on one value at a time, as for x < y && y < x. After so many rounds a split does more.
    MAX_NARROWING_ROUNDS = 8,
    // Each split is a level of recursion, and holds a copy of every term's range.
    MAX_SPLITS_DEEP = 1000,
    // A cast or a mask down to this much is taken to wrap on purpose, and a factor this small is worth
    // splitting.
    SMALL_BITS = 16,
    SMALL_MASK = (1 << SMALL_BITS) - 1,
    // The first try keeps each input within this span, where it can be scaled a little and still fit an int.
    SMALL_SPAN = 1 << 28,
    // The moves of a walk that starts from an earlier answer, and of one that starts from nothing.
    SHORT_WALK = 20,
    LONG_WALK = 1000,
    // A walk that fails leaves half of the question's steps for splitting.
    STEPS_A_WALK = STEPS_A_QUESTION / 2,
    // A walk's random values are up to 2^10, since the sizes that programs test for are mostly small.
    MAX_RANDOM_BITS = 10,
    // A move tries so many times to find a leaf that is still free to change.
    MAX_DESCENTS = 8,
    // A cheaper answer is found again about as fast as it is looked up.
    STEPS_WORTH_KEEPING = 1000,
    // The memo only saves time, so it must not grow with a large project.
    MAX_MEMO_BYTES = 64 << 20,
};
