// Whether a failure that the formulas show may be one that the program never meets. A doubt leaves a launch
// unchecked: it never proves one.
#pragma once

#include "prove/counterexample.h"

// Finds what is in doubt about the launch as a whole, and which failures of its numbers are excused. `answer`
// is whether it can be reached with all readings of each input equal; if not, it takes a call out of sight
// that changes one. After a "yes", it leaves an answer that reaches the launch, clear of doubt if it can.
void doubt_find(Prover *prover, Answer answer);
// For a bound that some values break: keeps its witnesses clear of every doubt that bears on it.
void doubt_narrow(Counterexamples *examples);
// Whether the bound has a value that may describe the GPU, so that a ceiling would mean nothing.
bool doubt_clouds(const Counterexamples *examples);
// Whether a doubt keeps some failure of the bound from being a witness.
bool doubt_excuses(const Counterexamples *examples);
// Leaves the group unknown, for the reasons that excuse the bound's failure.
void doubt_leave_unknown(const Counterexamples *examples, FigureGroup group);
