// No launch in the text may go missing on the way to the tracer. Each becomes a site, is shown to be unused,
// or is an unchecked launch. One that has no stand-in stays in the program as it is, for trace/audit.h to
// find.
#pragma once

#include "infer/host_code.h"
#include "launch/launch.h"

// After pruning: whether each launch that was erased lies in a function or class that nothing left names.
bool audit_pruning(const Reading *reading);

// For a file that could not be traced: an unchecked launch for each launch in its text, and one for each of
// its kernels that it names. Their paths are absolute.
Launches audit_unread_launches(Arena *lasting, const Reading *reading);
