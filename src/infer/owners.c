// The toolkit's headers cannot be told by being system headers: some are and some are not, and a build may
// make any library's so. Their folder is the one that holds nvcc's crt/device_functions.h. But that may be
// /usr/include or a conda prefix, so a file there is the toolkit's only if it also has one of its names.
#include "infer/owners.h"

#include "util/file.h"

static const char *find_toolkit_folder(const Tokens *tokens) {
    static const char anchor[] = TOOLKIT_ANCHOR;
    for (size_t i = 0; i < tokens->files.count; i++) {
        const char *path = tokens->files.items[i]->path;
        if (string_ends_with(path, anchor))
            return string_slice(tokens->arena, path, strlen(path) - strlen(anchor));
    }
    return NULL;
}

// The path from the toolkit's folder, or NULL. Compilers spell that folder in more than one way.
static const char *toolkit_header(Arena *arena, const char *toolkit_folder, const char *path) {
    for (const char *slash = path; toolkit_folder && (slash = strchr(slash, '/')); slash++) {
        const char *folder =
            toolkit_has_header(slash + 1) ? string_slice(arena, path, (size_t)(slash - path)) : NULL;
        if (folder && (string_equals(folder, toolkit_folder) || file_is_same(folder, toolkit_folder)))
            return slash + 1;
    }
    return NULL;
}

void owner_find(Arena *arena, const char *toolkit_folder, SourceFile *file) {
    const char *header = toolkit_header(arena, toolkit_folder, file->path);
    const char *below = file->path;
    file->declares_runtime = header && runtime_is_declared_in(header);
    if (header)
        file->owner = OWNER_TOOLKIT;
    else if (file->is_system && strstr(file->path, "/include/") && strstr(file->path, "/c++/"))
        file->owner = OWNER_STANDARD;
    else if (file->is_system || (toolkit_folder && string_skip(&below, toolkit_folder) && *below == '/'))
        file->owner = OWNER_LIBRARY;
}

void owners_find(Tokens *tokens) {
    const char *folder = find_toolkit_folder(tokens);
    for (size_t i = 0; i < tokens->files.count; i++)
        owner_find(tokens->arena, folder, tokens->files.items[i]);
}
