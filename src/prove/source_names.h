// The terms of a proof in the source's own words.
#pragma once

#include "prove/prover.h"

// NULL if it is too long to show. `is_exact` is formula_named_text's.
const char *prover_text(Prover *prover, Formula formula, bool is_exact);
// The same, to be shown before a "<=" or ">=", which binds more tightly than a choice or a mask.
const char *prover_subject(Prover *prover, Formula term);
// Adds to the proof's `unbound` the names under the formula, or only those that describe the GPU.
void prover_note_unbound(Prover *prover, Formula formula, bool only_of_gpu);
