// Whether a proof rests on the inputs that it leaves out because they overflow.
#pragma once

#include "prove/prover.h"

// For a proof whose floors and ceilings are all found. False only if it is shown that the launch fits within
// them even where values wrap, signed ones too.
bool overflow_is_assumed(Prover *prover);
