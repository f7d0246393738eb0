#include "util/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/path.h"
#include "util/text.h"

bool file_read(Arena *arena, const char *path, size_t max_bytes, Bytes *contents, Error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL_IN(error, path, "cannot read it: %s", strerror(errno));
    struct stat status;
    const size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    Text text = {.arena = arena, .capacity = (expected <= max_bytes ? expected : 0) + 1};
    text.bytes = NEW(arena, char, text.capacity);
    char chunk[1 << 16];
    ssize_t count = 0;
    while (expected <= max_bytes && text.length <= max_bytes &&
           (count = read(descriptor, chunk, sizeof chunk)) > 0)
        text_add_bytes(&text, chunk, (size_t)count);
    const int cause = errno;
    close(descriptor);
    if (count < 0)
        return FAIL_IN(error, path, "cannot read it: %s", strerror(cause));
    if (expected > max_bytes || text.length > max_bytes)
        return FAIL_IN(error, path, "it is larger than the limit of %zu MiB", max_bytes >> 20);
    *contents = (Bytes){(const uint8_t *)text.bytes, text.length};
    return true;
}

bool file_write_all(int descriptor, Bytes contents) {
    Cursor cursor = {.rest = contents};
    while (cursor.rest.size) {
        const ssize_t count = write(descriptor, cursor.rest.data, cursor.rest.size);
        if (count < 0 && errno != EINTR)
            return false;
        cursor_take(&cursor, count < 0 ? 0 : (size_t)count);
    }
    return true;
}

bool file_write(const char *path, Bytes contents, Error *error) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    const bool written = descriptor >= 0 && file_write_all(descriptor, contents);
    const bool closed = descriptor >= 0 && close(descriptor) == 0;
    return (written && closed) || FAIL_IN(error, path, "cannot write it: %s", strerror(errno));
}

bool file_replace(Arena *arena, const char *path, Bytes contents, Error *error) {
    const char *draft = string_printf(arena, "%s/.nvcc-guard-%d-%08x.tmp", path_folder(arena, path),
                                      (int)getpid(), (uint32_t)string_hash(path));
    if (file_write(draft, contents, error) && rename(draft, path) == 0)
        return true;
    error_set(error, (Place){.file = path}, "cannot write it: %s", strerror(errno));
    unlink(draft);
    return false;
}

bool file_is_listed(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_executable(const char *path) {
    return file_is_regular(path) && access(path, X_OK) == 0;
}

Strings programs_on_path(Arena *arena, const char *search, const char *name) {
    const Strings folders = string_split(arena, search ? search : "/usr/bin:/bin", ":");
    Strings found = {0};
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(arena, folders.items[i], name);
        if (file_is_executable(path))
            PUSH(arena, &found, path);
    }
    return found;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool make_folder(Arena *arena, const char *path, mode_t mode, Error *error) {
    if (folder_exists(path))
        return true;
    const char *parent = path_folder(arena, path);
    if (!string_equals(parent, path) && !make_folder(arena, parent, mode, error))
        return false;
    // Another compile may make it first.
    return mkdir(path, mode) == 0 || folder_exists(path) ||
           FAIL_IN(error, path, "cannot make this folder: %s", strerror(errno));
}

bool folder_make(Arena *arena, const char *path, Error *error) {
    return make_folder(arena, path, 0777, error);
}

bool folder_make_private(Arena *arena, const char *path, Error *error) {
    return make_folder(arena, path, 0700, error);
}

const char *folder_make_temporary(Arena *arena, Error *error) {
    const char *parent = path_temporary_folder();
    char *path = string_printf(arena, "%s/nvcc-guard-XXXXXX", path_absolute(arena, parent));
    if (mkdtemp(path))
        return path;
    error_set(error, (Place){0}, "cannot make a temporary folder in %s: %s", parent, strerror(errno));
    return NULL;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    remove(path);
    return 0;
}

void folder_remove_tree(const char *path) {
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

bool folder_list(Arena *arena, const char *path, bool (*skip)(const char *name), Strings *files,
                 Error *error) {
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return FAIL_IN(error, path, "cannot read this folder: %s", strerror(errno));
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *child = path_join(arena, path, name);
        struct stat status;
        if (ok && !word_in(name, ". ..") && lstat(child, &status) == 0) {
            if (S_ISDIR(status.st_mode))
                ok = !skip || skip(name) || folder_list(arena, child, skip, files, error);
            else if (file_is_regular(child))
                PUSH(arena, files, child);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}
