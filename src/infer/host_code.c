#include "infer/host_code.h"

#include "infer/kernels.h"

bool host_code_read(Arena *arena, const HostCode *host_code, Reading *reading, Error *error) {
    const bool ok = tokens_read(arena, host_code->code, host_code->stub, &reading->tokens, error);
    reading->outline = outline_read(&reading->tokens);
    kernels_find(&reading->tokens, &reading->outline, host_code->preprocessed);
    reading->sites = sites_find(&reading->tokens, &reading->outline);
    return ok;
}

bool reading_needs_trace(const Reading *reading) {
    const Tokens *tokens = &reading->tokens;
    const Word *library_launcher = NULL;
    for (size_t i = 0; i < reading->sites.count; i++) {
        const Site *site = &reading->sites.items[i];
        if (site->kind == SITE_LAUNCH && site->function->traits & OF_LIBCUDACXX)
            library_launcher = map_get(&tokens->words, "launch");
        else if (site_may_launch(site))
            return true;
    }
    for (size_t i = 0; i < tokens->list.count; i++) {
        const Token *token = &tokens->list.items[i];
        if ((library_launcher && token->word == library_launcher &&
             !owner_comes_with_compiler(token->file->owner)) ||
            (token->word->names_kernel && kernel_is_named_at(tokens, &reading->outline, i)))
            return true;
    }
    return false;
}
