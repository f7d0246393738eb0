// Entries for the manifest, as text that can be pasted into it.
#pragma once

#include "results/results.h"

// The name in quotes, or the kernel's symbol if the name would not match it.
const char *wording_of_entry_name(Arena *arena, const char *name, const KernelResult *kernel);
// Advice with the entry that settles an unchecked launch, such as {name: "blur", block: 256, grid: 1}, or
// with the keys that its entry lacks. Where the program's figure is not known, it gives one that fits. It is
// "" if no entry would help.
const char *wording_of_entry(Arena *arena, const KernelResult *kernel, const LaunchResult *result);
