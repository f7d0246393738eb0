#include "infer/typedefs.h"

#define NUMBER_WORDS                                                                                         \
    "signed unsigned char short int long bool float double size_t int8_t int16_t int32_t int64_t uint8_t "   \
    "uint16_t uint32_t uint64_t"

static const char *built_in_type(const Tokens *tokens, Span span) {
    Text type = {.arena = tokens->arena};
    for (size_t i = span.first; i < span.end; i++)
        if (token_in(tokens, i, NUMBER_WORDS))
            text_add_item(&type, " ", token_word(tokens, i)->text);
        else if (!token_in(tokens, i, "const std ::"))
            return "";
    // GCC always spells out the int.
    return word_in(text_string(&type), "signed unsigned")
               ? string_printf(tokens->arena, "%s int", text_string(&type))
               : text_string(&type);
}

static void note(Map *typedefs, const Word *name, const char *type) {
    void **slot = map_slot(typedefs, name->text);
    *slot = (void *)(*slot && !string_equals(*slot, type) ? "" : type);
}

Map typedefs_find(const Tokens *tokens) {
    Map typedefs = {.arena = tokens->arena};
    for (size_t own = 0; own < tokens->surviving.count; own++) {
        const size_t i = tokens->surviving.items[own];
        if (!token_in(tokens, i, "typedef using enum"))
            continue;
        const size_t end = tokens_find(tokens, (Span){i, tokens->list.count}, "; )");
        if (token_is(tokens, i, "typedef"))
            note(&typedefs, token_word(tokens, end - 1), built_in_type(tokens, (Span){i + 1, end - 1}));
        else if (token_is(tokens, i, "enum"))
            note(&typedefs, token_word(tokens, i + 1 + token_in(tokens, i + 1, "class struct")), "");
        else if (token_is(tokens, i + 2, "="))
            note(&typedefs, token_word(tokens, i + 1), built_in_type(tokens, (Span){i + 3, end}));
    }
    return typedefs;
}
