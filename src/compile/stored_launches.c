// What was read from a source, kept so that a cache's hit need not run nvcc's front end again.
#include "compile/build.h"

#include "results/json.h"
#include "util/checksum.h"
#include "util/path.h"
#include "util/store.h"

static const char store_name[] = "launches";

// The object stands for the headers and the options. Any other output lacks the host code. The source's text
// and path give the places, and another build of the guard may read more.
const char *build_store_key(Build *build, const Output *output, const char *source) {
    Arena *arena = build->arena;
    if (!build->compiler.cache.count || build->invocation.phase != PHASE_OBJECT ||
        invocation_is_stdin(source) || !watched_was_written(&output->file))
        return NULL;
    const char *object = checksum_of_file(arena, output->file.path);
    const char *text = checksum_of_file(arena, source);
    const char *guard = checksum_of_file(arena, "/proc/self/exe");
    return object && text && guard ? string_printf(arena, "%s %s %s %s", object, text, guard,
                                                   path_encode(arena, path_absolute(arena, source)))
                                   : NULL;
}

bool build_recall_launches(Build *build, const char *key, Launches *launches) {
    Arena *arena = build->arena;
    Bytes text;
    Results results;
    Error ignored;
    if (!store_get(arena, store_name, key, &text) ||
        !json_read_results(arena, text, store_name, &results, &ignored))
        return false;
    // A comment in a header moves the lines below it, and may leave the object as it was.
    for (size_t i = 0; i < results.files.count; i++)
        if (!string_equals(results.files.items[i].checksum,
                           checksum_of_file(arena, path_decode(arena, results.files.items[i].file))))
            return false;
    *launches = launches_with_paths(arena, results.inferred, path_decode);
    return true;
}

void build_store_launches(const Build *build, const char *key, Launches launches) {
    Arena *scratch = arena_new();
    // A path may hold bytes that JSON cannot.
    const Results results = {.inferred = launches_with_paths(scratch, launches, path_encode),
                             .files = build_stamp_files(build, launches)};
    for (size_t i = 0; i < results.files.count; i++)
        results.files.items[i].file = path_encode(scratch, results.files.items[i].path);
    Text text = {.arena = scratch};
    FILE *out = text_open_stream(&text);
    json_write_results(out, &results);
    fclose(out);
    store_put(scratch, store_name, key, text_string(&text));
    arena_free(scratch);
}
