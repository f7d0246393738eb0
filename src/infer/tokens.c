// nvcc's host code has been through the preprocessor, but has directives of its own. Line markers give each
// token its place, `#if 0` hides the device code, and an `#include` brings in the stub file. Those are acted
// on here. Any other directive that matters becomes one token, and is written out as it was.
#include "infer/tokens.h"

#include "infer/limits.h"

enum { RECENT_BITS = 12, LAST_POSITION = (1 << 30) - 1 };
enum { LEAST_BYTES_A_TOKEN = 4 }; // on average, in usual code

typedef struct {
    Tokens *tokens;
    Bytes stub;
    Map files;
    Text spelling;
    LIST(uint32_t) open_brackets;
    const SourceFile *file;
    uint32_t line;
    Gap gap;
    bool in_stub;
    bool unbalanced;
    Word *recent[1 << RECENT_BITS];
} Lexer;

static void lex(Lexer *lexer, Bytes code);

// Most tokens are one of a few words, so each is first looked for where its like was last seen.
static Word **recent_slot(Lexer *lexer, const char *start, size_t length) {
    const uint32_t hash = (uint8_t)start[0] * 0x9e3779b1U + (uint8_t)start[length / 2] * 0x85ebca77U +
                          (uint8_t)start[length - 1] * 0xc2b2ae3dU + (uint32_t)length * 0x27d4eb2fU;
    return &lexer->recent[hash >> (32 - RECENT_BITS)];
}

static Word *intern(Lexer *lexer, const char *start, const char *end) {
    Tokens *tokens = lexer->tokens;
    const size_t length = (size_t)(end - start);
    Word **recent = recent_slot(lexer, start, length);
    if (*recent && (*recent)->length == length &&
        (length == 1 ? *(*recent)->text == *start : memcmp((*recent)->text, start, length) == 0))
        return *recent;
    text_truncate(&lexer->spelling, 0);
    text_add_bytes(&lexer->spelling, start, length);
    Word *word = map_get(&tokens->words, text_string(&lexer->spelling));
    if (!word) {
        word = NEW(tokens->arena, Word, 1);
        word->text = string_copy(tokens->arena, text_string(&lexer->spelling));
        word->is_name = is_identifier_char(*start) && !is_digit(*start) && end[-1] != '"';
        word->length = (uint32_t)length;
        word->runtime = runtime_function(word->text);
        *map_slot(&tokens->words, word->text) = word;
    }
    return *recent = word;
}

static void add_token(Lexer *lexer, const char *start, const char *end) {
    Tokens *tokens = lexer->tokens;
    const uint32_t index = (uint32_t)tokens->list.count;
    Word *word = intern(lexer, start, end);
    PUSH(tokens->arena, &tokens->list,
         (Token){word, word->text, lexer->file, lexer->line, index & LAST_POSITION, lexer->gap & 3U});
    lexer->gap = GAP_NONE;
    if (*start == '#')
        PUSH(tokens->arena, &tokens->directives, index);
    if (*start == '(' || *start == '[' || *start == '{') {
        PUSH(tokens->arena, &lexer->open_brackets, index);
    } else if (*start == ')' || *start == ']' || *start == '}') {
        if (!lexer->open_brackets.count) {
            lexer->unbalanced = true;
            return;
        }
        const uint32_t opening = lexer->open_brackets.items[--lexer->open_brackets.count];
        tokens->list.items[opening].partner = index & LAST_POSITION;
        tokens->list.items[index].partner = opening & LAST_POSITION;
    }
}

static const char *line_end(const char *at) {
    return strchrnul(at, '\n');
}

static const char *quoted_end(const char *at) {
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *raw_string_end(const char *quote) {
    const size_t length = strcspn(quote + 1, "(\n");
    for (const char *at = quote; length <= MAX_RAW_DELIMITER && (at = strchr(at, ')')); at++)
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    return quoted_end(quote);
}

static const char *token_end(const char *at) {
    const char *end = at + 1;
    if (is_identifier_char(*at)) {
        while (is_identifier_char(*end) || (is_digit(*at) && (*end == '.' || *end == '\'')))
            end++;
        return end[-1] == 'R' && *end == '"' ? raw_string_end(end) : end;
    }
    if (*at == '"' || *at == '\'')
        return quoted_end(at);
    if (*at == '.' && string_starts_with(at, "..."))
        return at + 3;
    // `>>` stays two tokens, since it may close two lists of template arguments.
    const bool is_pair = (at[1] == *at && strchr(":<+-&|", *at)) || (*at == '-' && at[1] == '>') ||
                         (at[1] == '=' && strchr("=!<>+-*/%&|^", *at));
    return end + is_pair;
}

static const char *unescape_path(Arena *arena, const char *at, const char *end) {
    Text path = {.arena = arena};
    while (at < end) {
        const bool escaped = *at == '\\' && at + 1 < end;
        at += escaped;
        if (escaped && end - at >= 3 && strspn(at, "01234567") >= 3) {
            text_add_char(&path, (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0')));
            at += 3;
        } else {
            text_add_char(&path, *at++);
        }
    }
    return text_string(&path);
}

// `# LINE`, then perhaps `"FILE"`, then perhaps 3 for a system header.
static void read_line_marker(Lexer *lexer, const char *at) {
    uint32_t line = 0;
    for (; is_digit(*at); at++)
        line = line * 10 + (uint32_t)(*at - '0');
    // The marker's own newline is yet to be counted.
    lexer->line = line - 1;
    if (!string_skip(&at, " ") || *at != '"')
        return;
    const char *end = quoted_end(at);
    const char *name = intern(lexer, at, end)->text;
    SourceFile *file = MAP_OBTAIN(&lexer->files, name, SourceFile);
    if (!file->path) {
        *file = (SourceFile){unescape_path(lexer->tokens->arena, at + 1, end - 1), .is_system = true};
        PUSH(lexer->tokens->arena, &lexer->tokens->files, file);
    }
    // A system macro that expands in the user's file marks that stretch of it too.
    file->is_system &= string_starts_with(end, " 3");
    lexer->file = file;
}

// Device code lies between `#if 0` and its `#endif`.
static const char *skip_device_code(Lexer *lexer, const char *at) {
    for (size_t depth = 1; depth && *at; at = line_end(at)) {
        at++;
        lexer->line++;
        depth += string_starts_with(at, "#if");
        depth -= string_starts_with(at, "#endif");
    }
    return at;
}

// Other pragmas only silence warnings or tune code, and so do those of OpenMP that stand between
// declarations.
static bool pragma_matters(const char *at) {
    static const char *const kept[] = {"pack", "GCC target", "GCC push_options", "GCC pop_options",
                                       "clang attribute"};
    static const char *const declarative[] = {"omp declare", "omp begin", "omp end", "omp requires",
                                              "omp assumes"};
    bool matters = string_starts_with(at, "omp ");
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        matters |= string_starts_with(at, kept[i]);
    for (size_t i = 0; i < COUNT_OF(declarative); i++)
        matters &= !string_starts_with(at, declarative[i]);
    return matters;
}

// The host code's own include brings in dim3 and the runtime's types. The stub's bring in the device code and
// the macros for which the probe stands in.
static void read_include(Lexer *lexer, const char *start, const char *end) {
    if (lexer->in_stub)
        return;
    if (!string_ends_with(intern(lexer, start, end)->text, ".stub.c\"")) {
        add_token(lexer, start, end);
        return;
    }
    lexer->in_stub = true;
    const size_t first = lexer->tokens->list.count;
    lex(lexer, lexer->stub);
    if (lexer->stub.size)
        lexer->tokens->stub = (Span){first, lexer->tokens->list.count};
    lexer->stub = (Bytes){0};
    lexer->in_stub = false;
}

static const char *read_directive(Lexer *lexer, const char *start) {
    const char *end = line_end(start);
    while (*end && end[-1] == '\\')
        end = line_end(end + 1);
    const char *at = start + 1 + strspn(start + 1, " \t");
    if (is_digit(*at) || string_skip(&at, "line ")) {
        read_line_marker(lexer, at);
    } else if (string_starts_with(at, "if 0")) {
        return skip_device_code(lexer, end);
    } else if (string_starts_with(at, "include")) {
        read_include(lexer, start, end);
    } else if (string_starts_with(at, "pragma GCC diagnostic ignored \"-Wattributes\"") &&
               lexer->tokens->list.count > 2 &&
               string_starts_with(token_word(lexer->tokens, lexer->tokens->list.count - 2)->text,
                                  "_GLOBAL__N_")) {
        // nvcc breaks the line of an unnamed namespace for this, and no marker says so.
        lexer->line -= 2;
    } else if (!string_skip(&at, "pragma ") || pragma_matters(at)) {
        add_token(lexer, start, end);
    }
    return end;
}

static const char *skip_comment(Lexer *lexer, const char *at) {
    if (at[1] == '/')
        return line_end(at);
    for (at += 2; *at && !string_skip(&at, "*/"); at++)
        lexer->line += *at == '\n';
    return at;
}

static void lex(Lexer *lexer, Bytes code) {
    // Every scan stops at the NUL.
    const char *at = code.size ? (const char *)code.data : "";
    for (lexer->gap = GAP_LINE; *at;) {
        if (*at == '\n') {
            lexer->line++;
            lexer->gap = GAP_LINE;
            at++;
        } else if (is_space(*at) || (at[0] == '/' && (at[1] == '/' || at[1] == '*'))) {
            at = is_space(*at) ? at + 1 : skip_comment(lexer, at);
            if (!lexer->gap)
                lexer->gap = GAP_SPACE;
        } else if (*at == '#' && lexer->gap == GAP_LINE) {
            at = read_directive(lexer, at);
        } else {
            const char *end = token_end(at);
            add_token(lexer, at, end);
            at = end;
        }
    }
}

bool tokens_read(Arena *arena, Bytes host_code, Bytes stub, Tokens *tokens, Error *error) {
    static const SourceFile no_file = {.path = ""};
    *tokens = (Tokens){.arena = arena, .words = {.arena = arena}};
    // Growing the list would touch its memory twice, and room that is not used costs nothing.
    tokens->list.capacity = (host_code.size + stub.size) / LEAST_BYTES_A_TOKEN;
    tokens->list.items = NEW(arena, Token, tokens->list.capacity);
    Lexer lexer = {.tokens = tokens,
                   .stub = stub,
                   .files = {.arena = arena},
                   .spelling = {.arena = arena},
                   .file = &no_file,
                   .line = 1};
    lex(&lexer, host_code);
    return (!lexer.unbalanced && !lexer.open_brackets.count) ||
           FAIL(error, "the brackets of nvcc's host code do not pair up");
}

void tokens_wrap(Tokens *tokens, Span span, const char *before, const char *after) {
    Token *first = &tokens->list.items[span.first];
    Token *last = &tokens->list.items[span.end - 1];
    first->text = string_printf(tokens->arena, "%s%s", before, first->text);
    last->text = string_printf(tokens->arena, "%s%s", last->text, after);
}

void tokens_erase(Tokens *tokens, Span span) {
    // A directive may pair with one outside the span, but OpenMP's belong to the code that follows them.
    for (size_t i = span.first; i < span.end; i++)
        if (*tokens->list.items[i].text != '#' ||
            string_starts_with(tokens->list.items[i].text, "#pragma omp "))
            tokens->list.items[i].text = "";
}

void tokens_note_surviving(Tokens *tokens) {
    for (uint32_t i = 0; i < tokens->list.count; i++)
        if (*tokens->list.items[i].text)
            PUSH(tokens->arena, &tokens->surviving, i);
}

bool tokens_mention(const Tokens *tokens, Span span, const char *words) {
    for (size_t i = span.first; i < span.end; i++)
        if (token_in(tokens, i, words))
            return true;
    return false;
}

size_t tokens_find(const Tokens *tokens, Span span, const char *words) {
    for (size_t i = span.first; i < span.end; i = token_after_arguments(tokens, i))
        if (token_in(tokens, i, words))
            return i;
    return span.end;
}

bool token_in(const Tokens *tokens, size_t index, const char *words) {
    const char *text = token_word(tokens, index)->text;
    for (const char *at = words; *text && (at = strchr(at, *text)); at++) {
        size_t length = 1;
        while (text[length] && text[length] == at[length])
            length++;
        if (!text[length] && (!at[length] || at[length] == ' ') && (at == words || at[-1] == ' '))
            return true;
    }
    return false;
}

size_t token_partner(const Tokens *tokens, size_t index) {
    return index < tokens->list.count ? tokens->list.items[index].partner : index;
}

size_t token_after(const Tokens *tokens, size_t index) {
    const size_t partner = token_partner(tokens, index);
    return (partner > index ? partner : index) + 1;
}

size_t token_after_closers(const Tokens *tokens, size_t index) {
    do
        index++;
    while (token_is(tokens, index, ")"));
    return index;
}

size_t token_after_arguments(const Tokens *tokens, size_t index) {
    if (!token_word(tokens, index)->is_name || !token_is(tokens, index + 1, "<"))
        return token_after(tokens, index);
    size_t depth = 0;
    for (size_t i = index + 1; i < index + MAX_TEMPLATE_ARGUMENT_TOKENS; i = token_after(tokens, i)) {
        if (i >= tokens->list.count || token_partner(tokens, i) < i || token_is(tokens, i, ";"))
            break;
        depth += token_is(tokens, i, "<");
        if (token_is(tokens, i, ">") && --depth == 0)
            return i + 1;
    }
    return index + 1;
}
