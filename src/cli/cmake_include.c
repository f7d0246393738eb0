#include "cli/commands.h"

#include "cli/terminal.h"
#include "util/path.h"

int command_cmake_include(Arena *arena, Strings words) {
    // Installed, then in a checkout.
    static const char *const places[] = {"../lib/cmake/nvcc-guard/guard-all.cmake",
                                         "../config/cmake/guard-all.cmake"};
    const char *self = path_resolve(arena, "/proc/self/exe");
    Error error;
    (void)words;
    for (size_t i = 0; self && i < COUNT_OF(places); i++) {
        const char *path = path_resolve(arena, path_join(arena, path_folder(arena, self), places[i]));
        if (path) {
            puts(path);
            return terminal_finish(arena, STATUS_OK);
        }
    }
    error_set(&error, (Place){0}, "the CMake files are not installed beside this program: run install.sh");
    return terminal_trouble(arena, &error);
}
