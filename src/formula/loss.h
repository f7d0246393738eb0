// Why something is not known. Every lost value carries one of these, and so does a launch that was not read.
#pragma once

#include "util/error.h"

typedef enum {
    // A value that the tracer did not follow. The detail names the function, variable or operation.
    LOSS_FLOATING_POINT,
    LOSS_LOOP,
    LOSS_CLOBBERED, // code out of sight, another function or another thread may have written to it
    LOSS_MEMORY,    // it is read from a place, or as a type, that is not followed
    LOSS_CALL,      // a function that was not followed returns it
    LOSS_OPERATION,
    LOSS_TOO_LARGE, // one of the limits on steps, terms or depth was passed
    // What formulas, the manifest or the target leave open.
    LOSS_NO_VALUE,       // it divides by zero, or overflows, for some input that counts
    LOSS_RUNTIME,        // the manifest says `runtime`
    LOSS_NOT_STATED,     // an entry leaves the figure out, and no launch in the source gives it
    LOSS_ENTRY_FILE,     // an entry has `file`, and the source's path is not known
    LOSS_GPU_FACT,       // the target does not tell the fact that the detail names
    LOSS_ARCHITECTURE,   // the target is not in the table
    LOSS_KERNEL_FIGURES, // what the kernel needs is unknown, or may still grow
    LOSS_NO_CODE,        // no code in sight is sure to run on the target
    LOSS_NOT_RECORDED,   // the results are from a release that saved no reasons
    // Why a bound is neither proved nor shown to fail. The detail names inputs.
    LOSS_GAVE_UP,       // the search ran out of steps
    LOSS_OPEN_INPUT,    // some inputs break it, and neither a cap nor a ceiling says which ones count
    LOSS_GPU_INPUT,     // it rests on an input that may describe the GPU
    LOSS_TESTED_UNSEEN, // a test of its figure leads to a function out of sight, which may not return
    LOSS_LOST_TEST,     // a test of its figure was not followed
    LOSS_NO_ENUMERATOR, // it breaks only for a value that its enum has no name for
    LOSS_WRAP,          // it breaks only once a value has wrapped, as a negative one does in an unsigned type
    LOSS_NEAR_LIMIT,    // it is so near a limit that some chips of the target run it, and others do not
    LOSS_OPT_IN,        // it fits some of the opt-ins that may be in force, and not others
    // A whole launch.
    LOSS_UNREAD,         // the source has a launch here, and reading it failed
    LOSS_KERNEL_ESCAPED, // the kernel's address goes out of sight here
    LOSS_UNKNOWN_KERNEL, // the kernel that is launched here may be this one
    LOSS_DEVICE_LAUNCH,
    // What shows when the launches of one file are joined with the kernels of another.
    LOSS_FILE_SKIPPED,    // the kernel's own file was not read
    LOSS_NO_KERNEL,       // none of the files that are checked has the kernel
    LOSS_SEVERAL_KERNELS, // several sources define it
    LOSS_OTHER_FILE,      // the kernel's own file may set this attribute
    LOSS_COUNT,
} LossReason;

typedef struct {
    LossReason reason;
    Place place;
    const char *detail; // or NULL
} Loss;

// A loss with no place and no detail, which lasts for ever. One with no place stands at its launch's line.
const Loss *loss_of(LossReason reason);
// A copy that shares nothing with it. NULL for NULL.
const Loss *loss_keep(Arena *arena, const Loss *loss);
