// The order in which a function's blocks are followed.
#pragma once

#include "trace/usage.h"

typedef struct {
    size_t position; // in the order; SIZE_MAX if nothing leads to it
    size_t loop_end; // of a loop's first block: the position after its last. Else 0.
    bool can_return;
    bool can_matter; // it, or a block that it leads to, names a function that leads_to_launch
} BlockFlow;

typedef struct Flow {
    Blocks order; // every jump goes forward, but those that repeat a loop; a loop's blocks stand together
    BlockFlow *blocks;     // by number
    bool follows_handlers; // it catches, or something that matters happens only when an exception passes
    bool has_lost_jump;    // the reader may have missed one, as where nothing leads to a block that matters
} Flow;

// Where the block jumps, but for exceptions. Its `next` comes last, and may be NULL.
static inline Block *block_target(const Block *block, size_t position) {
    return position < block->cases.count ? block->cases.items[position].target : block->next;
}

const Flow *flow_of(Arena *arena, const Usage *usages, Function *function);
