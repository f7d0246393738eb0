#include "nvcc/compiler.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

bool program_is_cache(const char *path) {
    return word_in(path_name(path), "ccache sccache");
}

bool program_is_guard(Arena *arena, const char *path) {
    const char *real = path_resolve(arena, path);
    return real && (string_equals(path_name(real), "nvcc-guard") || file_is_same(real, "/proc/self/exe"));
}

const char *program_find(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return file_is_executable(name) ? name : NULL;
    const Strings found = programs_on_path(arena, getenv("PATH"), name);
    return found.count ? found.items[0] : NULL;
}

// A link to ccache that is named nvcc is kept as the cache, since it might otherwise find the guard next.
static bool take(Arena *arena, const char *path, const char *origin, Compiler *compiler) {
    const char *real = file_is_executable(path) ? path_resolve(arena, path) : NULL;
    if (!real || program_is_guard(arena, real))
        return false;
    if (program_is_cache(real)) {
        if (!compiler->cache.count)
            PUSH(arena, &compiler->cache, real);
        return false;
    }
    // A link to nvcc hides its files from it. Links among the folders do not, and depfiles should keep them.
    struct stat status;
    const bool is_plain = path[0] == '/' && lstat(path, &status) == 0 && !S_ISLNK(status.st_mode);
    compiler->nvcc = is_plain ? path : real;
    compiler->origin = origin;
    return true;
}

static bool take_from_path(Arena *arena, const char *name, Compiler *compiler) {
    const Strings found = programs_on_path(arena, getenv("PATH"), name);
    for (size_t i = 0; i < found.count; i++)
        if (take(arena, found.items[i], "PATH", compiler))
            return true;
    return false;
}

static bool search(Arena *arena, Compiler *compiler, Error *error) {
    if (take_from_path(arena, "nvcc", compiler))
        return true;
    static const char *const variables[] = {"CUDA_HOME", "CUDA_PATH"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *home = getenv(variables[i]);
        if (home && *home && take(arena, path_join(arena, home, "bin/nvcc"), variables[i], compiler))
            return true;
    }
    // install.sh puts a toolkit here on a machine that has none.
    const char *self = path_resolve(arena, "/proc/self/exe");
    const char *own =
        path_join(arena, path_folder(arena, self ? self : ""), "../lib/nvcc-guard/cuda/bin/nvcc");
    return take(arena, "/usr/local/cuda/bin/nvcc", "the toolkit's usual place", compiler) ||
           take(arena, own, "installed with the guard", compiler) ||
           FAIL(error, "cannot find nvcc on PATH, in CUDA_HOME, in CUDA_PATH or in /usr/local/cuda: install "
                       "the CUDA toolkit, or set NVCC_GUARD_NVCC to the real nvcc's path");
}

bool compiler_find(Arena *arena, const char *named, Compiler *compiler, Error *error) {
    *compiler = (Compiler){0};
    if (!named || string_equals(named, "nvcc"))
        return search(arena, compiler, error);
    if (strchr(named, '/') ? take(arena, named, "named", compiler) : take_from_path(arena, named, compiler))
        return true;
    if (compiler->cache.count)
        return search(arena, compiler, error);
    if (program_find(arena, named))
        return FAIL(error,
                    "'%s' is nvcc-guard itself, which would call itself: set NVCC_GUARD_NVCC to the real "
                    "nvcc's path, or unset it to search PATH",
                    named);
    return FAIL(error,
                "cannot find nvcc: '%s' is not an executable file; set NVCC_GUARD_NVCC to the real nvcc's "
                "path, or unset it to search PATH",
                named);
}

const char *compiler_find_ptxas(Arena *arena, const Compiler *compiler) {
    const char *beside = compiler->nvcc ? path_join(arena, path_folder(arena, compiler->nvcc), "ptxas") : "";
    return file_is_executable(beside) ? beside : program_find(arena, "ptxas");
}

Command compiler_command(Arena *arena, const Compiler *compiler, bool through_cache) {
    Command command = {0};
    PUSH_ALL(arena, &command.environment, compiler->environment);
    if (through_cache)
        PUSH_ALL(arena, &command.arguments, compiler->cache);
    PUSH(arena, &command.arguments, compiler->nvcc);
    return command;
}
