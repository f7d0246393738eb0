// What the tests on the way to an opt-in ask about. That decides whether an opt-in which this call skips may
// have been made by another.
#pragma once
#include "trace/tracer.h"

typedef enum {
    TEST_OF_GPU = 1,
    TEST_OF_SIZE = 2, // it asks only about what the size in hand is made of
    TEST_OF_FLAG = 4,
    TEST_OTHER = 8,
} TestKind;

// That the condition holds for some outcome of the tests whose TestKind is in the set. `size` is the size in
// hand.
Condition tests_forget(Tracer *tracer, Arena *scratch, Condition condition, Formula size, uint32_t kinds);
