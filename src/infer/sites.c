#include "infer/sites.h"

// cudafe++ writes k<<<g, b>>>(x) as `(__cudaPushCallConfiguration(g, b)) ? (void)0 : k(x)`. In a class
// template that has a dependent base, it puts `::` before the name.
static bool read_chevrons(const Tokens *tokens, Site *site, size_t limit) {
    static const char *const between[] = {")", "?", "(", "void", ")", "0", ":"};
    size_t at = site->span.end;
    for (size_t i = 0; i < COUNT_OF(between); i++)
        if (!token_is(tokens, at++, between[i]))
            return false;
    const size_t end = tokens_find(tokens, (Span){at, limit}, "; , : ) ] }");
    site->span = (Span){site->name - 1 - token_is(tokens, site->name - 1, "::"), end};
    site->kernel = (Span){at, token_partner(tokens, end - 1)};
    return token_is(tokens, site->span.first, "(") && token_is(tokens, end - 1, ")") && site->kernel.end > at;
}

// False where another namespace's function or a declaration bears the runtime's name.
static bool read_call(const Tokens *tokens, Site *site) {
    while (site->function->traits & OF_LIBCUDACXX && token_is(tokens, site->span.first - 1, "::") &&
           token_in(tokens, site->span.first - 2, "cuda __driver"))
        site->span.first -= 2;
    if (token_is(tokens, site->span.first - 1, "::"))
        site->span.first--;
    const size_t before = site->span.first - 1;
    if (token_word(tokens, before)->is_name)
        return token_in(tokens, before, "return else do");
    return !(site->span.first < site->name && token_is(tokens, before, ">"));
}

static bool read_site(const Tokens *tokens, size_t limit, Site *site) {
    const RuntimeFunction *function = site->function;
    const size_t open = token_after_arguments(tokens, site->name);
    const bool is_called = token_is(tokens, open, "(");
    site->span = (Span){site->name, is_called ? token_after(tokens, open) : open};
    site->arguments = (Span){open + 1, token_partner(tokens, open)};
    const bool is_read = is_called && (function->traits & IS_CHEVRONS ? read_chevrons(tokens, site, limit)
                                                                      : read_call(tokens, site));
    if (function->kind != RUNTIME_LAUNCHES) {
        site->kind = SITE_OTHER;
        return is_read && function->probe;
    }
    // Whether `own::cudaLaunchKernel(...)` is the runtime's shows once it is compiled.
    site->kind = is_read && function->probe                  ? SITE_LAUNCH
                 : is_read || function->traits & IS_CHEVRONS ? SITE_UNREAD
                                                             : SITE_NAMED;
    return true;
}

// A handle is one of the file's kernels only if the file asks for one. If another file does, the kernel's
// address leaves sight there. An opt-in on a handle from there counts for every kernel, unless the file loads
// modules.
static bool is_of_foreign_handle(const Site *site, uint32_t traits) {
    return site->function->traits & TAKES_HANDLE && !(traits & GIVES_OWN_HANDLE) &&
           site->kind != SITE_NAMED &&
           (site->function->kind == RUNTIME_LAUNCHES || traits & GIVES_FOREIGN_HANDLE);
}

Sites sites_find(const Tokens *tokens, const Outline *outline) {
    Sites sites = {0};
    for (size_t i = 0; i < tokens->list.count; i++) {
        const Token *token = &tokens->list.items[i];
        Site site = {.function = token->word->runtime, .name = i};
        if (!site.function || token->file->declares_runtime || token_in(tokens, i - 1, ". ->"))
            continue;
        const Declaration *holder = outline_find(outline, i);
        if ((holder && holder->name == token->word && !span_has(holder->body, i)) ||
            !read_site(tokens, holder ? holder->span.end : tokens->list.count, &site)) {
            sites.traits |=
                token->file->owner == OWNER_TOOLKIT ? 0 : site.function->traits & ~(uint32_t)OF_LIBCUDACXX;
            continue;
        }
        // nvcc gives each kernel template a placeholder that calls cudaLaunchKernel with zeros.
        if (holder && (holder->owner == OWNER_CUB_OR_THRUST || word_names_stub(holder->name))) {
            if (site.kind != SITE_LAUNCH)
                continue;
            site.kind = SITE_FOREIGN;
        } else if (token->file->owner != OWNER_TOOLKIT) {
            sites.traits |= site.function->traits;
        } else if (!(site.function->traits & (OF_LIBCUDACXX | GIVES_OWN_HANDLE))) {
            continue;
        }
        PUSH(tokens->arena, &sites, site);
    }
    for (size_t i = 0; i < sites.count; i++)
        if (is_of_foreign_handle(&sites.items[i], sites.traits))
            sites.items[i].kind = SITE_FOREIGN;
    return sites;
}

void site_rewrite(Tokens *tokens, const Site *site, size_t number) {
    Token *list = tokens->list.items;
    const bool is_chevrons = site->function->traits & IS_CHEVRONS;
    if (site->kind == SITE_UNREAD || site->kind == SITE_NAMED)
        return;
    tokens_erase(tokens, (Span){site->span.first + is_chevrons, site->arguments.first - 1});
    if (site->kind == SITE_FOREIGN) {
        list[site->name].text =
            site->function->traits & TAKES_HANDLE
                ? string_printf(tokens->arena, " ::nvcc_unseen::function<decltype(::%s)>()",
                                list[site->name].word->text)
                : " ::nvcc_unseen::launch";
        return;
    }
    list[site->name].text = string_printf(tokens->arena, " ::nvcc_guard::%s", site->function->probe);
    list[site->arguments.first - 1].text = string_printf(tokens->arena, "(%zu, ", number);
    if (!is_chevrons)
        return;
    tokens_erase(tokens, (Span){site->arguments.end + 1, site->kernel.first});
    tokens_wrap(tokens, (Span){site->kernel.first, site->span.end}, ", ", ", ::nvcc_guard_fire())");
}
