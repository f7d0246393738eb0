// What an input's name suggests about it. This is a guess, so it can only keep a failure from being reported.
#pragma once

#include "util/arena.h"

enum {
    TOPIC_ARCHITECTURE = 1,
    TOPIC_SHARED_MEMORY = 2,
    TOPIC_THREADS = 4,
    TOPIC_BLOCKS = 8,
    TOPIC_ANY = 15,
};

// The set of what it may tell of the GPU: TOPIC_SHARED_MEMORY for `maxSmem`, and none for `time_major`.
uint32_t gpu_topics_of_name(Arena *arena, const char *name);
