// Runs one instruction, on the current path.
#pragma once

#include "trace/frame.h"

void instruction_run(Tracer *tracer, const Instruction *instruction);
