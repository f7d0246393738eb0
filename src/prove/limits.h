// The prover's limits, each with its reason. Past one, a launch is unchecked or is told less exactly: no
// limit can prove a launch or fail one. formula/limits.h says what a step is.
#pragma once

enum {
    // For one launch on one target. A large file has a thousand launches, and each may have several targets.
    STEPS_A_LAUNCH = 2000000,
    // If reaching the launch took this many, later questions start from that answer, and give up sooner.
    STEPS_WORTH_A_HINT = 10000,
    // A ceiling that ignores the way to the launch is cheap, and gets these even when the rest are spent.
    STEPS_FOR_PLAIN_CEILING = 100000,
    // The floors of one launch get their own steps, so that they cost the other bounds nothing. The memo
    // keeps an answer only while a whole question's steps are left.
    STEPS_FOR_FLOORS = 400000,
    // Each part of a dimension, and each input of a part, takes a few searches. Past these, the floor is put
    // on a formula.
    MAX_FLOOR_SPLITS = 8,
    MAX_FLOOR_SUBJECTS = 8,
    // No program caps a figure this high on purpose: every limit but that of the grid's x is far below it.
    UNCAPPED = 1 << 24,
    // Nor does one cap the grid's x at 2 to this power.
    UNCAPPED_GRID_BITS = 56,
    // Each input of a witness is held by a goal of its own, and a question has room for MAX_GOALS.
    MAX_WITNESS_INPUTS = 16,
    // Each input that is tried for a ceiling, and each arm that is tried for a cap, takes a search of its
    // own.
    MAX_INPUTS_TRIED = 4,
    MAX_ARMS_TRIED = 8,
    // Choices share their arms, so walking every path through an opt-in or a factor could take exponential
    // time.
    MAX_OPT_IN_ARMS = 64,
    MAX_FACTOR_SIZE = 200,
    // One manifest allows a chain of 16 inputs. Two entries together can make a circle, which ends here.
    MAX_READING_DEPTH = 32,
    // A figure can rest on thousands of lost values, and the first few are all that a reader can act on.
    MAX_CAUSES = 16,
    // A message lists so many inputs to state, and shows a formula of so many characters.
    MAX_UNBOUND = 8,
    SHORT_FORMULA = 60,
};
