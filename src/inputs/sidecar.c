#include "inputs/sidecar.h"

#include <sys/stat.h>

#include "kernel/archive.h"
#include "results/json.h"
#include "util/checksum.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"
#include "util/text.h"

#define SUFFIX ".guard"

static const char *folder_of(Arena *arena, const char *output) {
    return path_folder(arena, path_absolute(arena, output));
}

static const char *link_to(Arena *arena, const char *folder, const char *path) {
    return path ? path_encode(arena, path_relative(arena, folder, path)) : NULL;
}

bool sidecar_write(Arena *arena, const char *output, Results results, Error *error) {
    const char *folder = folder_of(arena, output);
    results.links =
        (SidecarLinks){path_encode(arena, folder), link_to(arena, folder, results.manifest_path),
                       link_to(arena, folder, results.source_path), checksum_of_file(arena, output)};
    return json_save_results(arena, string_printf(arena, "%s" SUFFIX, output), &results, error);
}

// A file that was moved or copied with the output stands over the one that is still in the old place.
static const char *follow(Arena *arena, const char *output, const SidecarLinks *links, const char *link) {
    const char *way = path_decode(arena, link);
    const char *moved = path_join(arena, folder_of(arena, output), way);
    const char *stayed = path_join(arena, path_decode(arena, links->folder), way);
    return path_absolute(arena, file_is_listed(moved) || !file_is_listed(stayed) ? moved : stayed);
}

static void locate(Arena *arena, const char *output, Results *results) {
    const SidecarLinks *links = &results->links;
    if (links->folder && links->source)
        results->source_path = follow(arena, output, links, links->source);
    if (links->folder && links->manifest)
        results->manifest_path = follow(arena, output, links, links->manifest);
    if (!results->manifest_path || !links->folder || !links->source)
        return;
    // A copy whose manifest was moved or removed must not answer to the original's.
    const char *old_source = path_absolute(
        arena, path_join(arena, path_decode(arena, links->folder), path_decode(arena, links->source)));

    if (!string_equals(old_source, results->source_path) &&
        string_equals(manifest_find(arena, path_folder(arena, old_source)), results->manifest_path))
        results->manifest_path = NULL;
}

static bool is_newer(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 &&
           (first.st_mtim.tv_sec != second.st_mtim.tv_sec ? first.st_mtim.tv_sec > second.st_mtim.tv_sec
                                                          : first.st_mtim.tv_nsec > second.st_mtim.tv_nsec);
}

static bool load(Arena *arena, const char *path, Results *results, Error *error) {
    Bytes text;
    if (!mapping_open(path, &text, error))
        return false;
    const bool ok = json_read_results(arena, text, path, results, error);
    mapping_close(text);
    return ok;
}

void sidecar_read(Arena *arena, const char *output, Sidecars *sidecars, Unread *unread) {
    const char *path = string_printf(arena, "%s" SUFFIX, output);
    Results results;
    Error error;
    if (!file_is_regular(path))
        return;
    if (!load(arena, path, &results, &error)) {
        PUSH(arena, unread,
             (UnreadFile){path_for_report(arena, path), FOUND_DAMAGED_SIDECAR,
                          string_copy(arena, error.message)});
        return;
    }
    // Dates do not survive a copy. If the object was since rebuilt without the guard, only the paths still
    // hold.
    const char *checksum = results.links.output_checksum;
    if (checksum ? !string_equals(checksum, checksum_of_file(arena, output)) : is_newer(output, path)) {
        results.waivers.count = results.inferred.count = results.attributes.count =
            results.without_kernel.count = 0;
        for (size_t i = 0; i < results.sources.count; i++)
            results.sources.items[i].status = READING_SKIPPED;
        for (size_t i = 0; i < results.kernels.count; i++)
            results.kernels.items[i].needs = needs_unknown();
    }
    locate(arena, output, &results);
    if (results.manifest_path && !file_is_listed(results.manifest_path))
        results.manifest_path = NULL;
    PUSH(arena, sidecars, results);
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

// A thin archive names its objects, wherever they are.
static void add_members(const char *path, Map *names, Strings *files) {
    Arena *arena = names->arena;
    Bytes bytes;
    Strings objects = {0};
    Error ignored;
    if (!mapping_open(path, &bytes, &ignored))
        return;
    if (archive_is_thin(bytes))
        archive_list_thin(arena, bytes, path, &objects, &ignored);
    else
        archive_walk(bytes, add_member, names, &ignored);
    mapping_close(bytes);
    for (size_t i = 0; i < objects.count; i++) {
        struct stat status = {0};
        stat(objects.items[i], &status);
        map_add(names, member_key(arena, path_name(objects.items[i]), status.st_size));
        PUSH(arena, files, string_printf(arena, "%s" SUFFIX, path_absolute(arena, objects.items[i])));
    }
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

void sidecar_search_archives(Arena *arena, const Invocation *invocation, Sidecars *sidecars, Unread *unread) {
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
        add_members(archives.items[i], &members, &files);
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
            sidecar_read(arena, object, sidecars, unread);
    }
}
