// Inputs, and the names that the source has for them and for other values.
#pragma once

#include "trace/address.h"

// A variable that has held a value.
typedef struct LocalName {
    const char *name;
    const struct LocalName *earlier;
} LocalName;

struct Names *names_new(Arena *arena, size_t symbol_count);
// A provisional name gives way to that of the first variable that holds the input.
Formula input_new(Tracer *tracer, IntType type, const char *name, bool is_provisional, uint32_t traits);
Formula input_of_call(Tracer *tracer, IntType type, const Symbol *callee, FormulaList arguments);
bool input_is_provisional(const Tracer *tracer, Formula leaf);
// Without its scopes, template arguments and ABI tags.
const char *symbol_name(const Tracer *tracer, const Symbol *symbol);
// NULL if its object has none.
const char *address_name(const Tracer *tracer, const Address *address);
bool name_describes_gpu(Arena *arena, const char *name);
void value_name(Tracer *tracer, Formula value, const char *name);
// The newest first; NULL if it has none.
const LocalName *value_names(const Tracer *tracer, Formula value);
