// nvcc's host code as a list of tokens that can be edited one by one and written out again.
#pragma once

#include "util/bytes.h"
#include "util/error.h"
#include "util/map.h"
#include "util/text.h"

// One spelling, shared by all of its tokens, with what is known of the things that bear it as a name.
typedef struct {
    const char *text;
    bool is_name;
    bool names_class;
    bool is_used;
} Word;

typedef struct {
    const char *path; // as its line markers spell it
    bool is_system;
} SourceFile;

typedef struct {
    Word *word;
    const char *text; // what to write in its place: at first the word's own text
    const SourceFile *file;
    uint32_t line;
    uint32_t partner; // a bracket's counterpart; any other token's own index
    char gap;         // the white space before it, or 0
} Token;

typedef struct {
    Arena *arena;
    LIST(Token) list;
    Map words;
} Tokens;

// The tokens from `first` up to, and not including, `end`.
typedef struct {
    size_t first;
    size_t end;
} Span;

// Leaves out device code and comments; `stub` stands in for the include of the stub file.
bool tokens_read(Arena *arena, Bytes host_code, Bytes stub, Tokens *tokens, Error *error);
void tokens_wrap(Tokens *tokens, Span span, const char *before, const char *after);
void tokens_erase(Tokens *tokens, Span span);
// Whether any token is in the list of words, which is separated by spaces.
bool tokens_mention(const Tokens *tokens, Span span, const char *words);
// The first token in the list of words that is outside all brackets and template arguments, else span.end.
size_t tokens_find(const Tokens *tokens, Span span, const char *words);

// These take any index: past either end there are only empty words.
const Word *token_word(const Tokens *tokens, size_t index);
bool token_is(const Tokens *tokens, size_t index, const char *text);
bool token_in(const Tokens *tokens, size_t index, const char *words);
size_t token_partner(const Tokens *tokens, size_t index);
// What follows the token, or the whole of the brackets that it opens.
size_t token_after(const Tokens *tokens, size_t index);
// The same, but a name's template arguments, if they look like that, go with it.
size_t token_after_arguments(const Tokens *tokens, size_t index);
