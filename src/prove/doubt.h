// Whether a failure that the formulas show may be one that the program never meets. A doubt leaves a launch
// unchecked: it never proves one.
#pragma once

#include "prove/counterexample.h"

// Lists what may keep the program from a launch that looks as if it is made. `answer` is whether it can be
// reached with all readings of each input equal; if not, it takes a call out of sight that changes one.
void doubt_find(Prover *prover, Answer answer);
// Whether the bound rests on a value that may describe the GPU, so that it has no witness and no ceiling.
bool doubt_clouds(const Counterexamples *examples);
// Whether a failure of the bound is in doubt, so that it has no witness.
bool doubt_excuses(const Counterexamples *examples);
// Leaves the group unknown, for the reasons that excuse the bound's failure.
void doubt_leave_unknown(const Counterexamples *examples, FigureGroup group);
