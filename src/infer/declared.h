// The names that the program's own code declares, as far as its tokens show. Both readers of such names,
// enums.c and queried.c, key them as SourceFacts says.
#pragma once

#include "infer/outline.h"

// Whether the token is the name in a declaration, as `n` is in `const int &n = 1`.
bool token_is_declared(const Tokens *tokens, size_t index);
// The last token of the type that such a name is declared with.
size_t declared_type(const Tokens *tokens, size_t index);
// The names, and the commas between them, if the token closes a structured binding such as `auto [a, b]`.
Span bound_names(const Tokens *tokens, size_t close);
// The key for a parameter or a local variable of the function.
const char *local_key(Arena *arena, const Declaration *function, const char *name);
// Whether the program wrote it, and no library or tool.
bool declaration_is_programs(const Tokens *tokens, const Declaration *declaration);
