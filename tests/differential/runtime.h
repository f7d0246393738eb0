// What main.cpp asks of the stand-in runtime.
#pragma once

#include <cstdint>

// In the order of gpus.py's fields.
enum Fact { MAJOR, MINOR, SMS, THREADS_SM, SMEM_OPT_IN, FACTS };

void runtime_start(const int64_t facts[FACTS]);
// Prints a line for each launch, and each opt-in that was refused, since it was last called.
void runtime_print();
