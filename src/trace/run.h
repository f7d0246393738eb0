// Runs a function's blocks in the order of its flow, each under the condition that leads to it.
#pragma once

#include "trace/frame.h"

static inline BlockFlow flow_at(const Frame *frame, const Block *block) {
    return frame->flow->blocks[block->number];
}

// A block that can neither return nor lead to a launch only rejects inputs.
static inline bool is_live(const Frame *frame, const Block *block) {
    return block && (flow_at(frame, block).can_return || flow_at(frame, block).can_matter);
}

// All of these work in the newest frame. `first` and `end` are positions in its flow.
void frame_run(Tracer *tracer);
void run_jump(Tracer *tracer, const Block *from, Block *to, Condition guard);
void run_block(Tracer *tracer, const Block *block);
void run_blocks(Tracer *tracer, size_t first, size_t end);
