#include "infer/sites.h"

typedef struct {
    const char *name;
    SiteKind kind;
    const char *probe;
} RuntimeFunction;

// The _ptsz names are those of --default-stream per-thread.
static const RuntimeFunction runtime_functions[] = {
    {"__cudaPushCallConfiguration", SITE_CHEVRONS, "configure"},
    {"cudaLaunchKernel", SITE_LAUNCH_CALL, "launch"},
    {"cudaLaunchKernel_ptsz", SITE_LAUNCH_CALL, "launch"},
    {"cudaLaunchCooperativeKernel", SITE_LAUNCH_CALL, "launch_cooperative"},
    {"cudaLaunchCooperativeKernel_ptsz", SITE_LAUNCH_CALL, "launch_cooperative"},
    {"cudaLaunchKernelEx", SITE_CONFIG_CALL, "launch_ex"},
    {"cudaLaunchKernelExC", SITE_CONFIG_CALL, "launch_ex_c"},
    {"cudaLaunchKernelExC_ptsz", SITE_CONFIG_CALL, "launch_ex_c"},
    {"cudaFuncSetAttribute", SITE_ATTRIBUTE, "set_attribute"},
    {"cudaKernelSetAttributeForDevice", SITE_ATTRIBUTE, "set_handle_attribute<cudaError_t>"},
    {"cuFuncSetAttribute", SITE_ATTRIBUTE, "set_handle_attribute<CUresult>"},
    {"cuKernelSetAttribute", SITE_ATTRIBUTE, "set_kernel_attribute<CUresult>"},
};

static const RuntimeFunction *runtime_function(const char *name) {
    if (!string_starts_with(name, "cu") && !string_starts_with(name, "__cu"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(runtime_functions); i++)
        if (string_equals(name, runtime_functions[i].name))
            return &runtime_functions[i];
    return NULL;
}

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
        if (!function || token_word(tokens, i) == declaration->name ||
            (declaration->owner != OWNER_USER && function->kind != SITE_ATTRIBUTE))
            continue;
        const size_t open = token_after_arguments(tokens, i);
        Site site = {.kind = function->kind,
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
        const bool is_placeholder =
            declaration->name && string_starts_with(declaration->name->text, "__wrapper__device_stub_");
        if (!owner_is_nvidia(declaration->owner) && !members_follow && !is_placeholder)
            find_in(tokens, declaration, &sites);
    }
    return sites;
}

// The address is taken apart from the call, so it must have no side effect and name the same function.
static bool has_plain_address(const Tokens *tokens, Span kernel) {
    for (size_t i = kernel.first; i < kernel.end; i++) {
        const Word *word = token_word(tokens, i);
        if (token_in(tokens, i, "++ -- = += -= {") || word->names_open_template ||
            (i + 1 < kernel.end && token_is(tokens, i + 1, "(") &&
             (word->is_name || token_in(tokens, i, "> ) ]"))))
            return false;
    }
    return true;
}

void site_probe(Tokens *tokens, const Site *site, size_t number, bool ask_address) {
    Arena *arena = tokens->arena;
    if (site->kind != SITE_CHEVRONS)
        tokens_erase(tokens, (Span){site->span.first, site->arguments.first - 1});
    tokens->list.items[site->name].text =
        string_printf(arena, " ::nvcc_guard::Site<%zu>::%s", number, site->probe);
    if (site->kind != SITE_CHEVRONS)
        return;
    Text fire = {.arena = arena};
    if (ask_address && has_plain_address(tokens, site->kernel)) {
        text_add(&fire, ".fire(NVCC_GUARD_ADDRESS(");
        tokens_write(tokens, site->kernel, &fire);
        text_add(&fire, "), (");
    } else {
        text_add(&fire, ".fire(0, (");
    }
    tokens_erase(tokens, (Span){site->arguments.end + 2, site->kernel.first});
    tokens_wrap(tokens, (Span){site->kernel.first, site->span.end}, text_string(&fire), ", 0))");
}
