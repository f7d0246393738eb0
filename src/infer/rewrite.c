#include "infer/rewrite.h"

#include "infer/choice.h"
#include "infer/inline.h"
#include "infer/prune.h"
#include "util/embed.h"

EMBED_FILE(infer_probe_source, "src/infer/probe.hpp");

static bool has_launch(const Sites *sites) {
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i].kind != SITE_ATTRIBUTE)
            return true;
    return false;
}

// The probe needs the runtime's types. They come before this declaration, and the user's code after it.
static size_t probe_position(const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->name && string_equals(declaration->name->text, "__cudaPushCallConfiguration"))
            return declaration->span.end;
    }
    return 0;
}

static void rewrite_fully(Tokens *tokens, const Outline *outline, const Sites *sites, bool for_clang) {
    launchers_mark(tokens, outline, sites);
    ChoiceCopies *copies = NEW(tokens->arena, ChoiceCopies, sites->count);
    for (size_t i = 0; i < sites->count; i++)
        copies[i] = choice_copies(tokens, &sites->items[i], i);
    for (size_t i = 0; i < sites->count; i++)
        if (!copies[i].text)
            site_probe(tokens, &sites->items[i], i, true);
    for (size_t i = 0; i < sites->count; i++)
        if (copies[i].text)
            tokens_wrap(tokens, (Span){copies[i].position, copies[i].position + 1}, copies[i].text, "");
    launchers_force_inline(tokens, outline, sites);
    prune_unused(tokens, outline, for_clang);
}

bool infer_rewrite(Arena *arena, Bytes host_code, Bytes stub, RewriteDepth depth, ProbeProgram *program,
                   Error *error) {
    *program = (ProbeProgram){0};
    Tokens tokens;
    if (!tokens_read(arena, host_code, stub, &tokens, error))
        return false;
    const Outline outline = outline_read(&tokens);
    const Sites sites = sites_find(&tokens, &outline);
    if (!has_launch(&sites))
        return true;
    const size_t position = probe_position(&outline);
    if (!position)
        return FAIL(error, "nvcc's host code does not declare __cudaPushCallConfiguration");

    noinline_remove(&tokens);
    for (size_t i = 0; i < sites.count; i++) {
        const Token *name = &tokens.list.items[sites.items[i].name];
        PUSH(arena, &program->sites, (Place){.file = name->file->path, .line = name->line});
        if (depth == REWRITE_PLAIN)
            site_probe(&tokens, &sites.items[i], i, false);
    }
    if (depth != REWRITE_PLAIN)
        rewrite_fully(&tokens, &outline, &sites, depth == REWRITE_FULL_FOR_CLANG);

    Text code = {.arena = arena};
    // All of it is a system header, since part of it compiles only as one.
    text_add(&code, "# 1 \"host code\" 3\n");
    tokens_write(&tokens, (Span){0, position}, &code);
    text_printf(&code, "\n%s", infer_probe_source);
    tokens_write(&tokens, (Span){position, tokens.list.count}, &code);
    text_add_char(&code, '\n');
    program->code = text_string(&code);
    return true;
}
