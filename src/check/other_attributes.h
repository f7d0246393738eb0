// What other files set on a kernel with cudaFuncSetAttribute counts for a launch as another function's would.
#pragma once

#include "launch/launch.h"

// `records` are the kernel's, from every file. Those of the launch's own source are passed over:
// the launch has them already, in their order. It comes back as it is if none bears on it.
Launch launch_with_other_attributes(Arena *arena, Launch launch, const Needs *needs, Launches records);
// For a launch of a kernel whose own file was not read, and may have set anything. Wherever the launch needs
// more than is known to be allowed, the figure becomes a lost one.
Launch launch_with_unknown_attributes(Arena *arena, Launch launch, const Needs *needs);
