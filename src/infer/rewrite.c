#include "infer/rewrite.h"

#include "infer/attribute_tables.h"
#include "infer/audit.h"
#include "infer/forced_inlines.h"
#include "infer/layouts.h"
#include "infer/listing.h"
#include "infer/openmp.h"
#include "infer/prune.h"
#include "infer/relevance.h"
#include "infer/source_facts.h"
#include "infer/whole_objects.h"
#include "util/embed.h"

EMBED_FILE(infer_probe_source, "src/infer/probe.hpp");

// The probe needs the runtime's types. They come before this declaration, and the user's code after it.
static size_t probe_position(const Outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->name && string_equals(declaration->name->text, "__cudaPushCallConfiguration"))
            return declaration->span.end;
    }
    return 0;
}

static void rewrite_sites(Arena *arena, ProbeProgram *program) {
    Reading *reading = &program->reading;
    for (size_t i = 0; i < reading->sites.count; i++) {
        const Site *site = &reading->sites.items[i];
        const Token *name = &reading->tokens.list.items[site->name];
        if (site->kind == SITE_LAUNCH)
            PUSH(arena, &program->map.sites, (Place){.file = name->file->path, .line = name->line});
        if (site->kind == SITE_LAUNCH && site->function->traits & UPDATES_NODE)
            PUSH(arena, &program->node_updates, *LAST(&program->map.sites));
        site_rewrite(&reading->tokens, site, site->kind == SITE_LAUNCH ? program->map.sites.count : 0);
    }
}

bool infer_rewrite(Arena *arena, const HostCode *host_code, RewriteOptions options, ProbeProgram *program,
                   Error *error) {
    *program = (ProbeProgram){0};
    Tokens *tokens = &program->reading.tokens;
    Outline *outline = &program->reading.outline;
    if (!host_code_read(arena, host_code, &program->reading, error))
        return false;
    if (!reading_needs_trace(&program->reading))
        return true;
    const size_t position = probe_position(outline);
    if (!position)
        return FAIL(error, "nvcc's host code does not declare __cudaPushCallConfiguration");

    rewrite_sites(arena, program);
    forced_inlines_drop(tokens, outline);
    openmp_rewrite(tokens);
    if (options & REWRITE_PRUNED) {
        relevance_find(tokens, outline);
        prune_unused(tokens, outline);
    }
    tokens_note_surviving(tokens);
    if (options & REWRITE_PRUNED && !audit_pruning(&program->reading))
        return FAIL(error, "pruning the host code may have lost a launch");
    forced_inlines_relax(tokens, outline);
    attribute_tables_rewrite(tokens, outline, position);
    if (options & REWRITE_LAYOUTS) {
        whole_objects_mark(tokens, outline, position);
        layouts_describe(tokens, outline);
    }
    program->facts = source_facts_find(tokens, outline, host_code->preprocessed);

    program->code = listing_write(tokens, outline, position, infer_probe_source, &program->map);
    return true;
}
