// GCC's dump names a field and its assembly has a constant's bytes, but neither says where the one lies in
// the other.
#pragma once

#include "infer/outline.h"

// Gives a member function that tells the tracer so to each of the user's structures of which there may be a
// constant.
void layouts_describe(Tokens *tokens, const Outline *outline);
