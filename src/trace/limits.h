// Where the tracer stops. Past each limit a value is lost, or a launch is unchecked; none makes a figure
// wrong. docs/inference.md has those that a user can meet.
#pragma once

enum {
// A step is about one instruction. These keep a file to a few seconds.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    MAX_ROOT_STEPS = 3000000,
    MAX_STEPS = 12000000,
#else // an endless loop is to cost a fuzzer no more than any other input
    MAX_ROOT_STEPS = 1000,
    MAX_STEPS = 4000,
#endif
    // A step may make a decision, which takes about 100 bytes. This keeps generated code to 200 MB.
    MAX_DECISIONS = 2000000,
    // Each case's condition repeats the tests before it, so a switch costs the square of its size.
    MAX_CASES = 1000,
    // A function that leads to no launch is seldom worth more, but CUTLASS 3's need over 60,000. After this,
    // it counts as out of sight.
    MAX_HELPER_STEPS = 200000,
    // A call of more than MIN_WASTE steps that ends in a lost value is waste, and MAX_WASTE of that ends the
    // following of its function. Hash tables and strings are the usual cause.
    MIN_WASTE = 300,
    MAX_WASTE = 5000,
    // Once a root has fewer steps left, every such call is waste, so that its launches are still reached.
    SCARCE_STEPS = MAX_ROOT_STEPS / 4 * 3,
    // But a launcher's own helper may be the one that fills in the launch, so its steps count this much less.
    LAUNCHERS_DISCOUNT = 8,
    // Calls in a row that find nothing new. Then the function is followed once, with lost arguments.
    MAX_IDLE_CALLS = 32,
    // The tracer's own stack grows with the traced one.
    MAX_CALL_DEPTH = 120,
    MAX_RECURSION = 12,
    // How many calls down a throw is looked for, to tell that a function never returns.
    MAX_THROW_DEPTH = 8,
    // How many calls down a pointer is looked at, to tell that nothing writes through it.
    MAX_POINTER_DEPTH = 8,
    // A call's result that has a lost value and this many terms is replaced by its range.
    MAX_LOST_TEST = 20,
    MAX_LOST_SIZE = 200,

    // A loop is unrolled for this many turns if numbers decide its end.
    MAX_FIXED_TURNS = 300,
    // If inputs decide it: enough to double a number through all of 32 bits.
    MAX_OPEN_TURNS = 34,
    // If each turn also adds more than MAX_PLAIN_TERMS: enough to double a block from 1 to 1024.
    MAX_INTRICATE_TURNS = 11,
    MAX_PLAIN_TERMS = 12,
    // A nest of loops shares its steps, but each loop gets a few. One that works on data sizes no launch.
    MIN_LOOP_STEPS = 1000,
    MAX_LOOP_STEPS = 400000,
    MAX_DATA_LOOP_STEPS = 10000,
    // Each widened turn loses at least one more place, and real loops settle in two or three.
    MAX_WIDENED_TURNS = 32,

    // So many of a loop's first values are tried as bounds. Each that fails may cost a widened turn.
    MAX_LOOP_BOUNDS = 3,
    // An index with fewer values than this gives a choice of elements, and any other an unknown element.
    MAX_INDICES = 16,
    // Offsets are packed into 32 bits.
    MAX_OFFSET = 1 << 30,
    // These two bound the time of one load.
    MAX_CLOBBERS_PASSED = 64,
    MAX_COPIES_DEEP = 100,
    // Each copy of a base class doubles it.
    MAX_BASES_COPIED = 8,
    // A walk along a linked list would make ever longer names.
    MAX_NAME_LENGTH = 200,

    // For one site and one kernel. One launch with nothing known stands for the rest.
    MAX_LAUNCHES_OF_KERNEL = 256,
    // A block that is one of up to this many becomes a launch for each, which reads better than a formula.
    MAX_BLOCK_CHOICES = 8,
    // An assumption goes with a launch if a chain of this many shared inputs joins them.
    MAX_ASSUMPTION_CHAIN = 3,
    // cudaGetLastError is taken to tell of this many of the latest opt-ins.
    MAX_UNREAD_STATUSES = 16,
    // Choices share their arms, so walking every path through an amount of more terms could take too long.
    MAX_OPT_IN_CHOICES = 1000,
    // A launch weighs the latest so many calls out of sight and lost checks before it. Past so many terms of
    // them, any failure of it is in doubt.
    MAX_NOTES_WEIGHED = 200,
    MAX_DOUBT_STEPS = 50000,
    // A lost value is traced to a figure through so many terms and other lost values.
    MAX_SOURCE_DEPTH = 500,
    // A smaller number is in a figure and in a test by chance, as the 2 of `tensor.size(2)` is.
    LEAST_TELLING_NUMBER = 65,
    // A figure's cap is looked for among so many of its terms, from the top.
    MAX_TERMS_TO_CAP = 50,
    // The names of variables that are kept with a launch, for `inputs` to bind.
    MAX_LOCALS = 64,
    // Each target is searched anyway, so showing here that a launch is never reached is worth only a little.
    REACH_TERMS = 100,
    REACH_STEPS = 5000,
};
