// A loop is unrolled, turn by turn, within the limits of limits.h. Past them it is *widened*: all that it has
// changed is taken as lost, and it is run again until it changes nothing more. That last turn stands for all
// the rest. So `while (t < 100) t *= 2` gives a number, and `while (more()) t++` a lost value.
#pragma once

#include "trace/frame.h"

void run_loop(Tracer *tracer, size_t first, size_t end);
// Tells the frame's running loops of a jump, which may leave them.
void loops_note_jump(const Frame *frame, Block *to);
