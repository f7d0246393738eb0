#include "inputs/sidecar.h"

#include <sys/stat.h>

#include "kernel/archive.h"
#include "results/json.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"
#include "util/text.h"

#define SUFFIX ".guard"

bool sidecar_write(Arena *arena, const char *output, const Results *results, Error *error) {
    return json_save_results(arena, string_printf(arena, "%s" SUFFIX, output), results, error);
}

static bool is_newer(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 &&
           (first.st_mtim.tv_sec != second.st_mtim.tv_sec ? first.st_mtim.tv_sec > second.st_mtim.tv_sec
                                                          : first.st_mtim.tv_nsec > second.st_mtim.tv_nsec);
}

bool sidecar_read(Arena *arena, const char *output, Sidecars *sidecars, Error *error) {
    const char *path = string_printf(arena, "%s" SUFFIX, output);
    Bytes text;
    Results results;
    if (!file_is_regular(path))
        return true;
    if (!mapping_open(path, &text, error))
        return false;
    const bool ok = json_read_results(arena, text, path, &results, error);
    mapping_close(text);
    if (!ok)
        return FAIL_IN(error, path, "%s; remove it, and rebuild its object", error->message);
    // The object was since rebuilt without the guard, so only the paths still hold.
    if (is_newer(output, path)) {
        results.inferred.count = 0;
        for (size_t i = 0; i < results.kernels.count; i++)
            results.kernels.items[i].needs = needs_unknown();
    }
    // The build was made elsewhere, and moved.
    if (results.manifest_path && !file_is_listed(results.manifest_path))
        results.manifest_path = NULL;
    PUSH(arena, sidecars, results);
    return true;
}

// The size keeps out another build's object of the same name.
static const char *member_key(Arena *arena, const char *name, int64_t size) {
    return string_printf(arena, "%jd %s", (intmax_t)size, name);
}

static bool add_member(void *names_pointer, const char *name, Bytes contents, Error *error) {
    Map *names = names_pointer;
    (void)error;
    map_add(names, member_key(names->arena, name, (int64_t)contents.size));
    return true;
}

static void add_members(const char *path, Map *names) {
    Bytes bytes;
    Error ignored;
    if (!mapping_open(path, &bytes, &ignored))
        return;
    archive_walk(bytes, add_member, names, &ignored);
    mapping_close(bytes);
}

static Strings archives_of(Arena *arena, const Invocation *invocation) {
    Strings archives = {0};
    for (size_t i = 0; i < invocation->inputs.count; i++)
        if (string_ends_with(invocation->inputs.items[i].path, ".a"))
            PUSH(arena, &archives, invocation->inputs.items[i].path);
    const Strings folders = invocation_values(arena, invocation, "-L");
    const Strings libraries = invocation_values(arena, invocation, "-l");
    for (size_t i = 0; i < libraries.count; i++) {
        for (size_t j = 0; !string_starts_with(libraries.items[i], "cuda") && j < folders.count; j++) {
            const char *path = string_printf(arena, "%s/lib%s.a", folders.items[j], libraries.items[i]);
            if (file_is_regular(path))
                PUSH(arena, &archives, path);
        }
    }
    return archives;
}

static bool is_hidden(const char *name) {
    return name[0] == '.';
}

// Builds often gather their archives in one folder, and leave the objects in others.
static const char *build_folder_of(Arena *arena, const char *archive) {
    const char *here = path_absolute(arena, ".");
    const char *own = path_folder(arena, path_absolute(arena, archive));
    for (const char *folder = own; !word_in(folder, "/ ."); folder = path_folder(arena, folder))
        if (string_equals(folder, here) || file_is_regular(path_join(arena, folder, "CMakeCache.txt")))
            return folder;
    return own;
}

void sidecar_search_archives(Arena *arena, const Invocation *invocation, Sidecars *sidecars) {
    const Strings archives = archives_of(arena, invocation);
    Map members = {.arena = arena};
    Map searched = {.arena = arena};
    Strings files = {0};
    Error ignored;
    for (size_t i = 0; i < archives.count; i++) {
        const char *folder = build_folder_of(arena, archives.items[i]);
        // An installed library has no objects near it, and its folder can be vast.
        if (string_starts_with(folder, "/usr/lib") || string_equals(folder, "/"))
            continue;
        add_members(archives.items[i], &members);
        if (map_add(&searched, folder))
            folder_list(arena, folder, is_hidden, &files, &ignored);
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        struct stat status;
        if (!string_ends_with(path, SUFFIX) || !map_add(&searched, path))
            continue;
        const char *object = string_slice(arena, path, strlen(path) - strlen(SUFFIX));
        if (stat(object, &status) == 0 &&
            map_get(&members, member_key(arena, path_name(object), status.st_size)))
            sidecar_read(arena, object, sidecars, &ignored);
    }
}
