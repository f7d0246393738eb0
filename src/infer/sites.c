#include "infer/sites.h"

#include "infer/runtime.h"

// cudafe++ writes k<<<g, b>>>(x) as `(__cudaPushCallConfiguration(g, b)) ? (void)0 : k(x)`.
static bool read_chevrons(const Tokens *tokens, Site *site, size_t limit) {
    static const char *const between[] = {")", "?", "(", "void", ")", "0", ":"};
    size_t at = site->span.end;
    for (size_t i = 0; i < COUNT_OF(between); i++)
        if (!token_is(tokens, at++, between[i]))
            return false;
    const size_t end = tokens_find(tokens, (Span){at, limit}, "; , : ) ] }");
    site->span = (Span){site->name - 1, end};
    site->kernel = (Span){at, token_partner(tokens, end - 1)};
    return token_is(tokens, site->name - 1, "(") && token_is(tokens, end - 1, ")") && site->kernel.end > at;
}

// A member, another namespace's function or a declaration may bear the runtime's name.
static bool read_call(const Tokens *tokens, Site *site) {
    if (token_is(tokens, site->name - 1, "::"))
        site->span.first--;
    const size_t before = site->span.first - 1;
    if (token_word(tokens, before)->is_name)
        return token_in(tokens, before, "return else do");
    return !token_in(tokens, before, ". ->") &&
           !(site->span.first < site->name && token_is(tokens, before, ">"));
}

static void find_in(const Tokens *tokens, const Declaration *declaration, Sites *sites) {
    for (size_t i = declaration->specifiers; i < declaration->span.end; i++) {
        const RuntimeFunction *function = runtime_function(token_word(tokens, i)->text);
        if (!function || !function->probe || token_word(tokens, i) == declaration->name ||
            (declaration->owner != OWNER_USER && function->kind == RUNTIME_LAUNCHES))
            continue;
        const size_t open = token_after_arguments(tokens, i);
        Site site = {.kind = function->kind != RUNTIME_LAUNCHES ? SITE_OTHER
                             : *function->name == '_'           ? SITE_CHEVRONS
                                                                : SITE_LAUNCH_CALL,
                     .span = {i, token_after(tokens, open)},
                     .name = i,
                     .arguments = {open + 1, token_partner(tokens, open)},
                     .probe = function->probe};
        if (token_is(tokens, open, "(") &&
            (site.kind == SITE_CHEVRONS ? read_chevrons(tokens, &site, declaration->span.end)
                                        : read_call(tokens, &site)))
            PUSH(tokens->arena, sites, site);
    }
}

Sites sites_find(const Tokens *tokens, const Outline *outline) {
    Sites sites = {0};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        const bool members_follow = declaration->kind == DECLARES_CLASS;
        // nvcc gives each kernel template a placeholder that calls cudaLaunchKernel with zeros.
        if (!owner_is_nvidia(declaration->owner) && !members_follow && !word_names_stub(declaration->name))
            find_in(tokens, declaration, &sites);
    }
    return sites;
}

void site_probe(Tokens *tokens, const Site *site, size_t number) {
    Token *list = tokens->list.items;
    if (site->kind != SITE_CHEVRONS)
        tokens_erase(tokens, (Span){site->span.first, site->arguments.first - 1});
    list[site->name].text = string_printf(tokens->arena, " ::nvcc_guard::%s", site->probe);
    list[site->arguments.first - 1].text = string_printf(tokens->arena, "(%zu, ", number);
    if (site->kind != SITE_CHEVRONS)
        return;
    tokens_erase(tokens, (Span){site->arguments.end + 1, site->kernel.first});
    tokens_wrap(tokens, (Span){site->kernel.first, site->span.end}, ", ", ", ::nvcc_guard_fire())");
}
