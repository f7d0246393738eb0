// An index with few values gives a choice of elements, and any other an element that is not known.
#pragma once

#include "trace/address.h"

// `stride` is as in DO_INDEX.
Formula index_element(Tracer *tracer, const Address *array, Formula index, int64_t stride);
