// A first look at a source, far cheaper than reading its host code. Most files that cannot bear on a launch
// end here.
#pragma once
#include "util/bytes.h"

// Takes nvcc's X.cpp4.ii. It is true wherever reading_needs_trace would be, and in a few other files.
bool glance_may_launch(Bytes preprocessed);
