#include "util/store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/checksum.h"
#include "util/file.h"
#include "util/path.h"

enum { LEAST_FILE_BYTES = 4096 };

typedef struct {
    const char *path;
    struct stat status;
} Stored;

// NULL for a user with no home. The XDG specification has a relative path ignored.
static const char *path_of(Arena *arena, const char *name, const char *key) {
    const char *root = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!root || *root != '/')
        root = home && *home == '/' ? path_join(arena, home, ".cache") : NULL;
    const uint64_t hash = string_hash(key);
    return root ? string_printf(arena, "%s/nvcc-guard/%s/%" PRIx64 "/%016" PRIx64, root, name,
                                (hash >> 32) % STORE_SHELVES, hash)
                : NULL;
}

// A file's first line shows that it is whole, and is not another key's.
static const char *seal_of(Arena *arena, const char *key, Bytes contents) {
    return string_printf(arena, "%s %s\n", checksum_of_bytes(arena, contents), key);
}

bool store_get(Arena *arena, const char *name, const char *key, Bytes *contents) {
    const char *path = path_of(arena, name, key);
    Bytes file;
    Error ignored;
    if (!path || !file_is_regular(path) || !file_read(arena, path, STORE_SHELF_BYTES, &file, &ignored))
        return false;
    *contents = cursor_at(file, strcspn((const char *)file.data, "\n") + 1).rest;
    if (!bytes_start_with(file, seal_of(arena, key, *contents)))
        return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

static int by_latest_use(const void *first, const void *second) {
    const struct timespec a = ((const Stored *)first)->status.st_mtim;
    const struct timespec b = ((const Stored *)second)->status.st_mtim;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// The drafts of writers that were killed age and go like any other file.
static void trim(Arena *arena, const char *shelf) {
    Strings paths = {0};
    LIST(Stored) files = {0};
    Error ignored;
    folder_list(arena, shelf, NULL, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        Stored file = {.path = paths.items[i]};
        if (lstat(file.path, &file.status) == 0)
            PUSH(arena, &files, file);
    }
    SORT(&files, by_latest_use);
    int64_t total = 0;
    for (size_t i = 0; i < files.count; i++) {
        const int64_t size = files.items[i].status.st_size;
        total += size > LEAST_FILE_BYTES ? size : LEAST_FILE_BYTES;
        if (total > STORE_SHELF_BYTES)
            unlink(files.items[i].path);
    }
}

void store_put(Arena *arena, const char *name, const char *key, const char *contents) {
    const char *path = path_of(arena, name, key);
    const Bytes file = bytes_of_string(
        string_printf(arena, "%s%s", seal_of(arena, key, bytes_of_string(contents)), contents));
    Error ignored;
    if (path && file.size <= STORE_SHELF_BYTES &&
        folder_make_private(arena, path_folder(arena, path), &ignored) &&
        file_replace(arena, path, file, &ignored))
        trim(arena, path_folder(arena, path));
}
