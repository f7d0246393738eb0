#include "util/path.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return string_slice(arena, name, strlen(name) - strlen(path_suffix(name)));
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : string_slice(arena, path, (size_t)(slash - path));
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/')
        return string_copy(arena, name);
    return string_printf(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_resolve(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? string_copy(arena, resolved) : NULL;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *whole = !*name || word_in(name, ". ..") ? path_resolve(arena, path) : NULL;
    if (whole)
        return whole;
    const char *folder = path_folder(arena, path);
    if (string_equals(folder, path))
        return path;
    const char *resolved = path_resolve(arena, folder);
    return path_join(arena, resolved ? resolved : path_absolute(arena, folder), name);
}

const char *path_encode(Arena *arena, const char *path) {
    Text text = {.arena = arena};
    for (; *path; path++)
        text_printf(&text, is_identifier_char(*path) || strchr("/.-~", *path) ? "%c" : "%%%02X",
                    (uint8_t)*path);
    return text_string(&text);
}

const char *path_decode(Arena *arena, const char *encoded) {
    Text text = {.arena = arena};
    while (*encoded) {
        const bool is_escape =
            *encoded == '%' && isxdigit((uint8_t)encoded[1]) && isxdigit((uint8_t)encoded[2]);
        text_add_char(&text, (char)(is_escape ? strtol((const char[]){encoded[1], encoded[2], 0}, NULL, 16)
                                              : *encoded));
        encoded += is_escape ? 3 : 1;
    }
    return text_string(&text);
}

const char *path_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool is_workspace(Arena *arena, const char *folder) {
    // GitHub's, GitLab's, Azure's, Buildkite's and Bitbucket's.
    static const char *const variables[] = {"GITHUB_WORKSPACE", "CI_PROJECT_DIR", "BUILD_SOURCESDIRECTORY",
                                            "BUILDKITE_BUILD_CHECKOUT_PATH", "BITBUCKET_CLONE_DIR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *workspace = getenv(variables[i]);
        if (workspace && *workspace == '/' && string_equals(path_resolve(arena, workspace), folder))
            return true;
    }
    return false;
}

bool path_is_repository_root(Arena *arena, const char *folder) {
    return is_workspace(arena, folder) || access(path_join(arena, folder, ".git"), F_OK) == 0 ||
           access(path_join(arena, folder, ".hg"), F_OK) == 0;
}

const char *path_repository_above(Arena *arena, const char *folder) {
    while (!path_is_repository_root(arena, folder)) {
        if (word_in(folder, "/ ."))
            return NULL;
        folder = path_folder(arena, folder);
    }
    return folder;
}

const char *path_report_root(Arena *arena) {
    const char *here = path_absolute(arena, ".");
    const char *repository = path_repository_above(arena, here);
    return repository ? repository : here;
}

// What follows `folder` in `path`; NULL if the path is not below it.
static const char *below(const char *folder, const char *path) {
    const bool is_within = string_equals(folder, "/") || string_skip(&path, folder);
    return is_within && *path == '/' ? path + 1 : NULL;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Text way = {.arena = arena};
    for (; !below(folder, path) && !word_in(folder, "/ ."); folder = path_folder(arena, folder))
        text_add(&way, "../");
    text_add(&way, below(folder, path) ? below(folder, path) : path);
    return text_string(&way);
}

const char *path_for_report(Arena *arena, const char *path) {
    path = path_absolute(arena, path);
    const char *root = path_report_root(arena);
    const char *inside = below(root, path);
    if (inside && path_is_repository_root(arena, root))
        return inside;
    // A build folder outside the sources names them as a build inside would.
    const char *repository = path_repository_above(arena, path_folder(arena, path));
    if (repository && below(repository, path))
        return below(repository, path);
    Text climb = {.arena = arena};
    for (; !inside; inside = below(root, path)) {
        root = path_folder(arena, root);
        if (word_in(root, "/ ."))
            return path;
        text_add(&climb, "../");
    }
    text_add(&climb, inside);
    return text_string(&climb);
}
