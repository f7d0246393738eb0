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
// As in `grid_for().y`, for a field of what a call has returned. NULL unless `result` is a part of that.
const char *name_in_result(const Tracer *tracer, Formula result, const Address *field);
// The input has been read from `whole`, and also goes by `alias` unless that is NULL.
void input_note_read(Tracer *tracer, Formula input, Formula whole, const char *alias);
// Which object a number was read from. The second gives NULL for any other leaf.
void name_note_owner(Tracer *tracer, Formula leaf, Object *owner);
const Object *name_owner(const Tracer *tracer, Formula leaf);
// Another name by which `inputs` can state the value.
void value_alias(Tracer *tracer, Formula value, const char *name);
bool input_is_provisional(const Tracer *tracer, Formula leaf);
// Without its scopes, template arguments and ABI tags.
const char *symbol_name(const Tracer *tracer, const Symbol *symbol);
// NULL if its object has none.
const char *address_name(const Tracer *tracer, const Address *address);
// These three give HAS_GPU_INPUT for what may describe the GPU, and HAS_QUERY too if a query set it.
uint8_t name_gpu_traits(const Tracer *tracer, const char *name);
uint8_t address_gpu_traits(const Tracer *tracer, const Address *address);
uint8_t arguments_gpu_traits(const Tracer *tracer, FormulaList arguments);
// These two give NULL for what is not declared as an enum.
const EnumUse *enum_of_local(const Tracer *tracer, const Function *function, const char *name);
const EnumUse *enum_at(const Tracer *tracer, const Address *address);
void value_name(Tracer *tracer, Formula value, const char *name);
// The newest first; NULL if it has none.
const LocalName *value_names(const Tracer *tracer, Formula value);
