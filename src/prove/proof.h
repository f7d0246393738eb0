// The way in to the prover. One launch on one GPU goes in; out comes that it fits, where it fails, or how far
// it fits. What to say of that, and how severely, is the caller's business.
#pragma once

#include "prove/claim.h"

// The architecture and the kernel's figures need not be known; then it says only what is launched.
Proof proof_of(Arena *arena, const Gpu *gpu, const Needs *needs, const Claim *claim);
// False if the range that is stated for an input is empty on this GPU.
bool proof_has_inputs(const Proof *proof, const Gpu *gpu, Error *error);
