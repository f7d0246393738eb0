// What the results keep of the files in which launches lie: enough to know them again, and their waivers.
#include "compile/build.h"
#include "compile/waiver_comments.h"
#include "util/checksum.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"

#include <sys/stat.h>

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

// A date in the future is a wrong clock's, and says nothing.
static bool is_as_compiled(const Build *build, const char *path) {
    struct stat status;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (!is_before(build->started, status.st_mtim) || is_before(now, status.st_mtim));
}

FileStamps build_stamp_files(const Build *build, Launches launches) {
    Arena *arena = build->arena;
    const Strings paths = launches_paths(arena, launches);
    FileStamps stamps = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        PUSH(arena, &stamps,
             (FileStamp){path, is_as_compiled(build, path) ? checksum_of_file(arena, path) : NULL, path});
    }
    return stamps;
}

static Map lines_of_launches(Arena *arena, Launches launches) {
    Map lines = {.arena = arena};
    for (size_t i = 0; i < launches.count; i++) {
        const Trail *trail = trail_or_empty(launches.items[i].trail);
        map_add(&lines, place_line_key(arena, NULL, launches.items[i].place));
        for (size_t j = 0; j < trail->routes.count; j++)
            for (size_t k = 0; k < trail->routes.items[j].count; k++)
                map_add(&lines, place_line_key(arena, NULL, trail->routes.items[j].items[k].place));
    }
    return lines;
}

static void add_waivers(Arena *arena, const char *path, Waivers *waivers) {
    Bytes text;
    Error ignored;
    if (!file_is_regular(path) || !mapping_open(path, &text, &ignored))
        return;
    waiver_comments_find(arena, text, path, waivers);
    mapping_close(text);
}

void build_note_files(const Build *build, const char *source, Launches launches, Results *results) {
    Arena *arena = build->arena;
    const FileStamps stamps = build_stamp_files(build, launches);
    Waivers waivers = {0};
    source = path_absolute(arena, source);
    add_waivers(arena, source, &waivers);
    for (size_t i = 0; i < stamps.count; i++) {
        PUSH(arena, &results->files, stamps.items[i]);
        LAST(&results->files)->file = path_for_report(arena, stamps.items[i].path);
        if (!string_equals(stamps.items[i].path, source))
            add_waivers(arena, stamps.items[i].path, &waivers);
    }
    const Map lines = waivers.count ? lines_of_launches(arena, launches) : (Map){0};
    for (size_t i = 0; i < waivers.count; i++) {
        Waiver waiver = waivers.items[i];
        waiver.covers_next_line = !map_get(&lines, place_line_key(arena, NULL, waiver.place));
        waiver.place.file = path_for_report(arena, waiver.place.file);
        PUSH(arena, &results->waivers, waiver);
    }
}
