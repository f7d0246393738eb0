#include "compile/ccache_prefix.h"

#include "util/path.h"
#include "util/text.h"

#include <stdlib.h>
#include <unistd.h>

#define PREFIX_VARIABLE "CCACHE_PREFIX"
#define CACHE_VARIABLE "NVCC_GUARD_CCACHE"

bool ccache_prefix_is_possible(const Compiler *compiler) {
    return compiler->cache.count && string_equals(path_name(compiler->cache.items[0]), "ccache") &&
           !getenv(PREFIX_VARIABLE);
}

void ccache_prefix_set_up(Arena *arena, const Compiler *compiler, const char *kept_folder,
                          Variables *environment) {
    const char *self = path_resolve(arena, "/proc/self/exe");
    const char *link = path_join(arena, kept_folder, CCACHE_PREFIX_NAME);
    if (!self || symlink(self, link) != 0)
        return;
    PUSH(arena, environment, (Variable){PREFIX_VARIABLE, link});
    PUSH(arena, environment, (Variable){CACHE_VARIABLE, compiler->cache.items[0]});
}

// The variable has hidden any prefix in ccache's own configuration.
static Strings configured_prefix(Arena *arena, Variables environment) {
    const char *words[] = {getenv(CACHE_VARIABLE), "--get-config", "prefix_command"};
    Text answer = {.arena = arena};
    Error ignored;
    if (!words[0] ||
        !process_capture(arena, (Command){{words, .count = COUNT_OF(words)}, environment, QUESTION_SECONDS},
                         &answer, &ignored))
        return (Strings){0};
    return string_split(arena, text_string(&answer), " \t\n");
}

bool ccache_prefix_run(Arena *arena, const char *self, Strings words, Error *error) {
    Command command = {0};
    if (!words.count)
        return FAIL(error, "only ccache runs " CCACHE_PREFIX_NAME);
    PUSH(arena, &command.environment, (Variable){PREFIX_VARIABLE, NULL});
    PUSH(arena, &command.environment, (Variable){CACHE_VARIABLE, NULL});
    command.arguments = configured_prefix(arena, command.environment);
    // The user's prefix may compile on another machine, which lacks the folder.
    const bool keeps = !command.arguments.count;
    const char *const options[] = {"--keep", "--keep-dir", path_folder(arena, self)};
    for (size_t i = 0; i < words.count; i++) {
        PUSH(arena, &command.arguments, words.items[i]);
        for (size_t j = 0; !i && keeps && j < COUNT_OF(options); j++)
            PUSH(arena, &command.arguments, options[j]);
    }
    return process_replace(arena, command, error);
}
