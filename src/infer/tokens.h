// nvcc's host code as a list of tokens that can be edited one by one and written out again.
#pragma once

#include "infer/runtime.h"
#include "util/bytes.h"
#include "util/error.h"
#include "util/map.h"
#include "util/text.h"

#include <string.h>

// One spelling, shared by all of its tokens, with what is known of the things that bear it as a name.
typedef struct {
    const char *text;
    const RuntimeFunction *runtime; // the function of this name, or NULL
    size_t class_at;                // where the first class of this name starts, if there is one
    size_t relevant_from;           // from this token on, to mention it bears on a launch; 0 if it never does
    uint32_t length;
    uint32_t parameter_of; // these two are for mentions.c
    uint32_t template_parameter_of;
    uint32_t last_mention; // for relevance.c
    uint8_t query_hops;    // for queried.c
    bool is_name;
    bool names_class;
    bool names_kernel;
    bool names_namespace;
    bool names_enum;
    // mentions.h has the rest.
    bool is_used;
    bool is_used_as_member;
    bool is_used_as_member_function;
    bool is_used_as_free_function;
} Word;

typedef enum {
    OWNER_USER,
    OWNER_LIBRARY,       // any other system header
    OWNER_STANDARD,      // the C++ library
    OWNER_TOOLKIT,       // CUDA's own headers
    OWNER_CUB_OR_THRUST, // wherever their headers are; of a declaration, and never of a whole file
} Owner;

typedef struct {
    const char *path; // as its line markers spell it
    bool is_system;
    // owners_find sets these two.
    Owner owner;
    bool declares_runtime;
} SourceFile;

// The white space before a token.
typedef enum { GAP_NONE, GAP_SPACE, GAP_LINE } Gap;

typedef struct {
    Word *word;
    const char *text; // what to write in its place: at first the word's own text
    const SourceFile *file;
    uint32_t line;
    uint32_t partner : 30; // a bracket's counterpart; any other token's own index
    uint32_t gap : 2;      // a Gap
} Token;

// The tokens from `first` up to, and not including, `end`.
typedef struct {
    size_t first;
    size_t end;
} Span;

static inline bool span_has(Span span, size_t index) {
    return span.first <= index && index < span.end;
}

typedef LIST(uint32_t) Positions;

typedef struct {
    Arena *arena;
    LIST(Token) list;
    Map words;
    LIST(SourceFile *) files;
    Span stub;
    Positions directives;
    Positions surviving; // see tokens_note_surviving
} Tokens;

// A NUL follows each text. Leaves out device code and comments; `stub` stands in for the include of the stub
// file. If the brackets do not pair up this fails, but still gives the tokens.
bool tokens_read(Arena *arena, Bytes host_code, Bytes stub, Tokens *tokens, Error *error);
void tokens_wrap(Tokens *tokens, Span span, const char *before, const char *after);
void tokens_erase(Tokens *tokens, Span span);
// Lists those that have not been erased, which are few, so that the passes after pruning need not see the
// rest.
void tokens_note_surviving(Tokens *tokens);
// Whether any token is in the list of words, which is separated by spaces.
bool tokens_mention(const Tokens *tokens, Span span, const char *words);
// The first token in the list of words that is outside all brackets and template arguments, else span.end.
size_t tokens_find(const Tokens *tokens, Span span, const char *words);

// These take any index: past either end there are only empty words. They are inline, since most of the
// guard's time in a compile goes on them.
static inline const Word *token_word(const Tokens *tokens, size_t index) {
    static const Word nothing = {.text = ""};
    return index < tokens->list.count ? tokens->list.items[index].word : &nothing;
}

static inline bool token_is(const Tokens *tokens, size_t index, const char *text) {
    const char *own = token_word(tokens, index)->text;
    return *own == *text && strcmp(own, text) == 0;
}

bool token_in(const Tokens *tokens, size_t index, const char *words);
size_t token_partner(const Tokens *tokens, size_t index);
// What follows the token, or the whole of the brackets that it opens.
size_t token_after(const Tokens *tokens, size_t index);
// The same, but a name's template arguments, if they look like that, go with it.
size_t token_after_arguments(const Tokens *tokens, size_t index);
// What follows the token and any `)` after it.
size_t token_after_closers(const Tokens *tokens, size_t index);
