// The rule `portability`: with no targets named, a launch that fits what was built may still fail on another
// GPU that would load the same code. Only a compile can tell, since saved results hold no PTX.
#pragma once
#include "check/kernel_check.h"

// A desktop or server architecture that was not built for.
typedef struct {
    Gpu gpu;
    uint32_t built; // the architecture whose code it would load
    bool runs_ptx;
} OtherGpu;

typedef LIST(OtherGpu) OtherGpus;

// None where the rule does not apply.
OtherGpus portability_other_gpus(Arena *scratch, const Judge *judge, const ModuleToJudge *item,
                                 Choices built);
// Call it once the kernel is judged on an architecture that was built. It adds a finding for each line that
// fails.
void portability_check(const KernelCheck *check, OtherGpus others);
// Once waivers are applied, leaves one of those findings, which counts the rest. A launch that fails as it
// was built is not among them.
void portability_sum_up(Arena *arena, Results *results);
// Takes over the findings that a compile saved, waived or not, unless targets are now named.
void portability_adopt(Judge *judge, const Policy *policy, const Results *saved);
