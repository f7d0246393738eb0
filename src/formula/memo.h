// Answers that were costly to find. Instantiations of one template, and its targets, mostly ask the same.
#pragma once

#include "formula/goals.h"

typedef struct {
    const Range *values; // by the slice's terms; NULL unless some were found
    int64_t steps;       // what it took, which is charged again, so that no verdict depends on the memo
    bool is_known;
    bool is_impossible;
} Memory;

// Start it with `places.arena`.
typedef struct {
    NumberMap places; // -> 1 + a position in `memories`
    LIST(Memory) memories;
    size_t bytes;
} Memo;

typedef struct {
    uint64_t halves[2];
} Fingerprint;

// `mode` has two bits for whatever else the answer depends on.
Fingerprint memo_fingerprint(const GoalSlice *slice, uint32_t mode);
Memory memo_find(const Memo *memo, Fingerprint fingerprint);
// Copies the `count` values. Past a limit on its size it keeps no more.
void memo_keep(Memo *memo, Fingerprint fingerprint, Memory memory, size_t count);
