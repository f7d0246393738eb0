#include "infer/members.h"

#include "infer/limits.h"
#include "ir/program.h"

// In a class, a name too many does no harm, since it only says that two fields may be apart.
static bool names_member(const Tokens *tokens, size_t index, bool is_union) {
    return token_word(tokens, index)->is_name && *tokens->list.items[index].text &&
           (!is_union || token_in(tokens, index + 1, "; , [ : = { )"));
}

static void note_members(const Tokens *tokens, size_t brace, size_t owner, bool is_union, Map *members) {
    size_t inner_end = 0; // of a structure with no name, whose fields count as the owner's
    for (size_t i = brace + 1; i < token_partner(tokens, brace);) {
        const bool opens_unnamed = token_is(tokens, i, "{") && token_is(tokens, token_after(tokens, i), ";");
        const bool opens_pointer = token_is(tokens, i, "(") && token_in(tokens, i + 1, "* &");
        if (names_member(tokens, i, is_union)) {
            Memberships *own = MAP_OBTAIN(members, token_word(tokens, i)->text, Memberships);
            if (!own->count || LAST(own)->owner != owner)
                PUSH(tokens->arena, own,
                     (Membership){owner,
                                  !is_union       ? 0
                                  : i < inner_end ? inner_end
                                                  : i,
                                  token_is(tokens, i + 1, "[")});
        }
        inner_end = opens_unnamed && i > inner_end ? token_partner(tokens, i) : inner_end;
        i = opens_unnamed || opens_pointer ? i + 1 : token_after(tokens, i);
    }
}

static void note_classes(const Tokens *tokens, size_t first_owner, Map *members) {
    const Word *const keywords[] = {map_get(&tokens->words, "union"), map_get(&tokens->words, "struct"),
                                    map_get(&tokens->words, "class")};
    for (size_t own = 0; own < tokens->surviving.count; own++) {
        const size_t i = tokens->surviving.items[own];
        const Token *token = &tokens->list.items[i];
        if (token->word != keywords[0] && token->word != keywords[1] && token->word != keywords[2])
            continue;
        const size_t brace = tokens_find(tokens, (Span){i, tokens->list.count}, "{ ; ) > =");
        if (token_is(tokens, brace, "{"))
            note_members(tokens, brace, first_owner + brace, token->word == keywords[0], members);
    }
}

// The host code gets the runtime's own structures by an #include, so they are read from nvcc's input. They
// lie between the starts of these two headers.
static Bytes runtime_types(Arena *arena, Bytes preprocessed) {
    static const char first[] = "/driver_types.h\" 1";
    static const char next[] = "/surface_types.h\" 1";
    const uint8_t *start =
        preprocessed.size ? memmem(preprocessed.data, preprocessed.size, first, strlen(first)) : NULL;
    const uint8_t *end =
        start ? memmem(start, preprocessed.size - (size_t)(start - preprocessed.data), next, strlen(next))
              : NULL;
    return end ? bytes_of_string(string_slice(arena, (const char *)start, (size_t)(end - start)))
               : (Bytes){0};
}

Map members_find(const Tokens *tokens, Bytes preprocessed) {
    Map members = {.arena = tokens->arena};
    Tokens of_runtime;
    Error ignored;
    note_classes(tokens, 0, &members);
    if (tokens_read(tokens->arena, runtime_types(tokens->arena, preprocessed), (Bytes){0}, &of_runtime,
                    &ignored)) {
        tokens_note_surviving(&of_runtime);
        note_classes(&of_runtime, tokens->list.count, &members);
    }
    return members;
}

static bool is_in_typedef(const Tokens *tokens, size_t index) {
    for (const size_t last = index;
         index && last - index < MAX_TEMPLATE_ARGUMENT_TOKENS && !token_in(tokens, index, "typedef ; { }");)
        index--;
    return token_is(tokens, index, "typedef");
}

// Notes each name that the declaration gives to something volatile, rather than to a pointer to that.
static void note_volatiles(const Tokens *tokens, size_t qualifier, Map *names) {
    bool points = false;
    for (size_t i = qualifier + 1; i < tokens->list.count && !token_in(tokens, i, "; ( ) { } > =");
         i = token_after_arguments(tokens, i)) {
        points = token_in(tokens, i, "* &") || (points && !token_is(tokens, i, ","));
        if (!points && token_word(tokens, i)->is_name && token_in(tokens, i + 1, "; , [ : = {"))
            map_add(names, token_word(tokens, i)->text);
    }
}

// The dump shows which parameters and locals are volatile. This gives the part of a declaration that may have
// other names.
static Span fields_and_statics(const Tokens *tokens, const Declaration *holder) {
    if (!declaration_is_function(holder))
        return holder->span;
    return tokens_mention(tokens, holder->body, "static extern thread_local struct class union")
               ? holder->body
               : (Span){0};
}

// Every field of a name counts as volatile if one is, so this keeps to the program's own declarations. It
// also passes over `type`, which is what traits such as add_volatile call their result.
Map volatiles_find(const Tokens *tokens, const Outline *outline) {
    Map volatiles = {.arena = tokens->arena};
    Map types = {.arena = tokens->arena};
    const Declaration *holder = NULL;
    Span part = {0};
    const Word *keyword = map_get(&tokens->words, "volatile");
    for (size_t own = 0; keyword && own < tokens->surviving.count; own++) {
        const size_t i = tokens->surviving.items[own];
        const Token *token = &tokens->list.items[i];
        if (owner_comes_with_compiler(token->file->owner) ||
            (token->word != keyword && (!map_get(&types, token->word->text) || token_is(tokens, i, "type"))))
            continue;
        const Declaration *previous = holder;
        holder = outline_find(outline, i);
        part = holder && holder != previous ? fields_and_statics(tokens, holder) : part;
        if (token_is(tokens, i - 1, "=") && token_is(tokens, i - 3, "using"))
            map_add(&types, token_word(tokens, i - 2)->text);
        else if (is_in_typedef(tokens, i))
            note_volatiles(tokens, i, &types);
        else if (!holder || span_has(part, i))
            note_volatiles(tokens, i, &volatiles);
    }
    return volatiles;
}
