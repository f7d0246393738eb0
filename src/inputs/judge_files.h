// Judges files that were built earlier: the work that `check` and `init` share.
#ifndef INPUTS_JUDGE_FILES_H
#define INPUTS_JUDGE_FILES_H

#include "check/judge.h"
#include "inputs/project.h"

// With `use_manifests` false, every kernel is judged afresh as if there were none. The results are not
// sorted.
bool judge_files(Project *project, Strings paths, bool use_manifests, Results *results);

#endif
