// A system header is a library's. Many builds name a library with a plain -I, so a file is one too if it lies
// outside the source's repository, in a submodule, or in one of the folders where projects keep others' code.
#include "infer/library_lines.h"

#include "util/path.h"
#include "util/text.h"

#define VENDORED_FOLDERS                                                                                     \
    "third_party thirdparty third-party 3rdparty external extern vendor deps _deps site-packages"

typedef struct {
    Arena *arena;
    const char *source;
    const char *repository; // the source's, or NULL
    Map is_library;         // a bool, by path
} Libraries;

// What the two paths have in common says nothing: the whole project may lie in a folder called `external`.
static bool is_vendored(const Libraries *libraries, const char *path) {
    const char *way = path_relative(libraries->arena, path_folder(libraries->arena, libraries->source), path);
    const Strings folders = string_split(libraries->arena, way, "/");
    for (size_t i = 0; i + 1 < folders.count; i++)
        if (word_in(folders.items[i], VENDORED_FOLDERS))
            return true;
    return false;
}

static bool is_library(Libraries *libraries, const char *path) {
    Arena *arena = libraries->arena;
    if (string_equals(path, libraries->source))
        return false;
    if (!map_get(&libraries->is_library, path))
        *MAP_OBTAIN(&libraries->is_library, path, bool) =
            is_vendored(libraries, path) ||
            !string_equals(path_repository_above(arena, path_folder(arena, path)), libraries->repository);
    return *MAP_OBTAIN(&libraries->is_library, path, bool);
}

void library_lines_find(const char *source, SourceMap *map) {
    Arena *arena = arena_new();
    source = path_absolute(arena, source);
    Libraries libraries = {
        arena, source, path_repository_above(arena, path_folder(arena, source)), {.arena = arena}};
    for (size_t i = 0; i < map->lines.count; i++) {
        SourceLine *line = &map->lines.items[i];
        if (line->place.file)
            line->in_library = i && line[-1].place.file == line->place.file
                                   ? line[-1].in_library
                                   : line->is_system || is_library(&libraries, line->place.file);
    }
    arena_free(arena);
}

void library_lines_mark(Arena *lasting, const SourceMap *map, Launches launches) {
    Map libraries = {.arena = arena_new()};
    for (size_t i = 0; i < map->lines.count; i++) {
        const SourceLine *line = &map->lines.items[i];
        if (line->in_library && (!i || line[-1].place.file != line->place.file))
            map_add(&libraries, line->place.file);
    }
    for (Launch *launch = launches.items; launch && launch < launches.items + launches.count; launch++) {
        Trail *trail = trail_copy(lasting, launch->trail);
        launch->in_library = launch->place.file && map_get(&libraries, launch->place.file);
        launch->trail = trail;
        for (size_t i = 0; trail && i < trail->routes.count; i++)
            for (size_t j = 0; j < trail->routes.items[i].count; j++) {
                Caller *caller = &trail->routes.items[i].items[j];
                caller->in_library = map_get(&libraries, caller->place.file);
            }
    }
    arena_free(libraries.arena);
}
