// Kernel names: from symbols to what a person would type.
#pragma once

#include "util/text.h"

// The name without return type, parameters or compiler ids. A symbol that cannot be demangled stands as it
// is.
const char *name_demangle(Arena *arena, const char *symbol);
// A key that is the same in every compile of the kernel, and tells overloads apart.
const char *name_identity(Arena *arena, const char *symbol);
// The types of a function's parameters, as in "unsigned long". None if the symbol does not tell.
Strings name_parameters(Arena *arena, const char *symbol);
// The name without its template arguments.
const char *name_of_template(Arena *arena, const char *name);
