// SIGKILL gives the guard no time to take back what nvcc wrote, so a second process stands by while nvcc
// runs.
#pragma once

#include <sys/types.h>

#include "nvcc/outputs.h"

typedef struct {
    pid_t pid;       // 0 if it could not start
    int guard_end;   // closes when the guard ends
    int compile_end; // closes when its children have ended too
} Watchdog;

// If the guard dies before the dismissal, whatever is written of the outputs is made to look out of date.
Watchdog watchdog_start(Outputs *outputs);
void watchdog_dismiss(Watchdog watchdog);
