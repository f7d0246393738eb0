#include "infer/rewrite.h"

#include "infer/layouts.h"
#include "infer/listing.h"
#include "infer/prune.h"
#include "infer/sites.h"
#include "infer/source_facts.h"
#include "util/embed.h"

EMBED_FILE(infer_probe_source, "src/infer/probe.hpp");

static bool has_launch(const Sites *sites) {
    for (size_t i = 0; i < sites->count; i++)
        if (site_kind_launches(sites->items[i].kind))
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

bool infer_rewrite(Arena *arena, Bytes host_code, Bytes stub, RewriteOptions options, ProbeProgram *program,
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

    for (size_t i = 0; i < sites.count; i++) {
        const Token *name = &tokens.list.items[sites.items[i].name];
        const bool launches = site_kind_launches(sites.items[i].kind);
        if (launches)
            PUSH(arena, &program->sites, (Place){.file = name->file->path, .line = name->line});
        site_probe(&tokens, &sites.items[i], launches ? program->sites.count : 0);
    }
    if (options & REWRITE_PRUNED)
        prune_unused(&tokens, &outline);
    if (options & REWRITE_LAYOUTS)
        layouts_describe(&tokens, &outline);
    program->facts = source_facts_find(&tokens, &outline);

    program->code = listing_write(&tokens, &outline, position, infer_probe_source, &program->map);
    return true;
}
