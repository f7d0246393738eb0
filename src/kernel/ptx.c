#include "kernel/ptx.h"

#include "kernel/name.h"
#include "util/text.h"

static char peek(const Cursor *cursor) {
    return (char)bytes_number(cursor->rest, 0, 1);
}

static bool is_word_char(char c) {
    return is_identifier_char(c) || c == '.' || c == '$' || c == '%';
}

static void skip_past(Cursor *cursor, size_t opening_length, const char *closing) {
    cursor_take(cursor, opening_length);
    const uint8_t *end = memmem(cursor->rest.data, cursor->rest.size, closing, strlen(closing));
    cursor_take(cursor, end ? (size_t)(end - cursor->rest.data) + strlen(closing) : cursor->rest.size);
}

// A word or one mark, passing over comments and strings. Empty at the end.
static Bytes next_token(Cursor *cursor) {
    for (;;) {
        if (is_space(peek(cursor)))
            cursor_take(cursor, 1);
        else if (bytes_start_with(cursor->rest, "//"))
            skip_past(cursor, 2, "\n");
        else if (bytes_start_with(cursor->rest, "/*"))
            skip_past(cursor, 2, "*/");
        else if (peek(cursor) == '"')
            skip_past(cursor, 1, "\"");
        else
            break;
    }
    size_t length = 0;
    while (is_word_char((char)bytes_number(cursor->rest, length, 1)))
        length++;
    return cursor_take(cursor, length ? length : 1);
}

static bool token_is(Bytes token, const char *word) {
    return token.size == strlen(word) && bytes_start_with(token, word);
}

bool ptx_scan(Bytes text, Image *image) {
    Cursor cursor = {.rest = text};
    if (!token_is(next_token(&cursor), ".version"))
        return false;
    next_token(&cursor);
    *image = (Image){.kind = IMAGE_PTX, .payload.bytes = text, .ptxas_options = ""};
    char target[16] = "";
    const Bytes word = token_is(next_token(&cursor), ".target") ? next_token(&cursor) : (Bytes){0};
    if (word.size && word.size < sizeof target)
        memcpy(target, word.data, word.size);
    if (!arch_id_parse(target, &image->arch))
        image->arch = (ArchId){0};
    while (token_is(next_token(&cursor), ","))
        if (token_is(next_token(&cursor), "debug"))
            image->ptxas_options = PTXAS_DEBUG_OPTIONS;
    return true;
}

Kernels ptx_kernels(Arena *arena, Bytes text) {
    Kernels kernels = {0};
    Cursor cursor = {.rest = text};
    for (Bytes token, before = {0}; (token = next_token(&cursor)).size; before = token) {
        if (!token_is(token, ".entry") || token_is(before, ".extern"))
            continue;
        token = next_token(&cursor);
        const char *symbol = string_slice(arena, (const char *)token.data, token.size);
        PUSH(arena, &kernels,
             (Kernel){symbol, name_demangle(arena, symbol), .needs = needs_unknown(),
                      .is_internal = !token_is(before, ".visible") && !token_is(before, ".weak")});
    }
    return kernels;
}
