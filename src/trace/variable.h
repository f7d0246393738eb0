// What the file's own variables hold when a root begins.
#pragma once

#include "trace/address.h"

bool variable_is_constant(const Tracer *tracer, const Symbol *symbol);
bool variable_is_volatile(const Tracer *tracer, const Symbol *symbol);
// A static of a function that only its initialiser writes. It is set anew in each call, by taking its guard
// as 0.
bool variable_is_set_once(const Tracer *tracer, const Symbol *symbol);
// Whether it points to the guard of such a static.
bool variable_guards_set_once(Tracer *tracer, Formula pointer);
// False unless the variable is constant, and its first value at this place is known.
bool variable_first_value(Tracer *tracer, const Address *address, Type type, int64_t size, Formula *value);
