#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "util/path.h"
#include "util/text.h"

static const struct {
    const char *name;
    int (*run)(Arena *arena, Strings words);
} commands[] = {{"check", command_check},
                {"explain", command_explain},
                {"init", command_init},
                {"doctor", command_doctor},
                {"cmake-include", command_cmake_include},
                {"help", command_help},
                {"version", command_version}};

// It lasts as long as the process, and taking it apart would only cost time.
static Arena *arena;

static void out_of_memory(void) {
    static bool exiting;
    if (exiting)
        _exit(STATUS_TROUBLE);
    exiting = true;
    fputs("nvcc-guard: error: out of memory\n", stderr);
    exit(STATUS_TROUBLE);
}

// Otherwise the first file opened would take a closed stream's place. Writes to it still fail.
static void hold_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv) {
    hold_closed_streams();
    memory_on_exhaustion(out_of_memory);

    arena = arena_new();
    Strings words = {0};
    for (int i = 1; i < argc; i++)
        PUSH(arena, &words, argv[i]);
    if (argc > 0 && string_equals(path_name(argv[0]), "nvcc"))
        return command_compile(arena, words);
    if (argc > 0 && command_is_ccache_prefix(argv[0]))
        return command_ccache_prefix(arena, argv[0], words);
    if (!words.count) {
        command_help(arena, words);
        return STATUS_TROUBLE;
    }
    const Strings rest = {words.items + 1, words.count - 1, 0};
    const bool wants_help = strings_contain(&rest, "--help") || strings_contain(&rest, "-h");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (string_equals(words.items[0], commands[i].name))
            return (wants_help ? command_help : commands[i].run)(arena, rest);
    return command_compile(arena, words);
}
