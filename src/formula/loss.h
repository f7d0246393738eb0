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
    // A whole launch.
    LOSS_UNREAD,         // the source has a launch here, and reading it failed
    LOSS_KERNEL_ESCAPED, // the kernel's address goes out of sight here
    LOSS_UNKNOWN_KERNEL, // the kernel that is launched here may be this one
    LOSS_DEVICE_LAUNCH,
    LOSS_COUNT,
} LossReason;

typedef struct {
    LossReason reason;
    Place place;
    const char *detail; // or NULL
} Loss;
