#include "infer/audit.h"

#include "infer/kernels.h"
#include "util/path.h"

// This goes by the text that is left, and by none of the pruner's own records.
static Map surviving_names(const Tokens *tokens) {
    Map names = {.arena = tokens->arena};
    for (size_t i = 0; i < tokens->surviving.count; i++) {
        const Token *token = &tokens->list.items[tokens->surviving.items[i]];
        if (token->word->relevant_from)
            map_add(&names, token->word->text);
    }
    return names;
}

static bool is_named_nowhere(const Outline *outline, const Declaration *declaration, const Map *names) {
    if (!declaration)
        return false;
    const Word *const own[] = {declaration->name, declaration->member_of};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (own[i] && own[i]->relevant_from && !map_get(names, own[i]->text))
            return true;
    return declaration->enclosing_class != NO_CLASS &&
           is_named_nowhere(outline, &outline->items[declaration->enclosing_class], names);
}

bool audit_pruning(const Reading *reading) {
    const Tokens *tokens = &reading->tokens;
    const Map names = surviving_names(tokens);
    for (size_t i = 0; i < reading->sites.count; i++) {
        const Site *site = &reading->sites.items[i];
        const Token *token = &tokens->list.items[site->name];
        if (site_may_launch(site) && token->file->owner != OWNER_TOOLKIT && !*token->text &&
            !is_named_nowhere(&reading->outline, outline_find(&reading->outline, site->name), &names))
            return false;
    }
    return true;
}

static Place place_of(Arena *lasting, const Token *token) {
    return (Place){.file = string_copy(lasting, path_absolute(lasting, token->file->path)),
                   .line = token->line};
}

// By each kernel's name, the first place where the program names it.
static Map places_of_kernels(Arena *lasting, const Reading *reading) {
    const Tokens *tokens = &reading->tokens;
    Map places = {.arena = tokens->arena};
    for (size_t i = 0; i < tokens->list.count; i++) {
        const char *name = token_word(tokens, i)->text;
        if (kernel_is_named_at(tokens, &reading->outline, i) && !map_get(&places, name))
            *MAP_OBTAIN(&places, name, Place) = place_of(lasting, &tokens->list.items[i]);
    }
    return places;
}

Launches audit_unread_launches(Arena *lasting, const Reading *reading) {
    const Tokens *tokens = &reading->tokens;
    Launches launches = {0};
    for (size_t i = 0; i < reading->sites.count; i++) {
        const Site *site = &reading->sites.items[i];
        if (site_may_launch(site))
            PUSH(lasting, &launches,
                 launch_lost(
                     lasting, NULL,
                     (Loss){LOSS_UNREAD, .place = place_of(lasting, &tokens->list.items[site->name])}));
    }
    const Map places = places_of_kernels(lasting, reading);
    // The stub has `__cudaRegisterEntry(handle, address, symbol, ...)` for each kernel that is defined.
    for (size_t i = tokens->stub.first; i < tokens->stub.end; i++) {
        if (!token_is(tokens, i, "__cudaRegisterEntry") || !token_is(tokens, i + 1, "("))
            continue;
        const Span rest = {i + 4, token_partner(tokens, i + 1)};
        const char *symbol = token_word(tokens, tokens_find(tokens, rest, ",") + 1)->text;
        const Place *named = map_get(&places, kernel_plain_name(tokens->arena, symbol));
        if (named)
            PUSH(lasting, &launches,
                 launch_lost(lasting, string_copy(lasting, symbol), (Loss){LOSS_UNREAD, .place = *named}));
    }
    return launches;
}
