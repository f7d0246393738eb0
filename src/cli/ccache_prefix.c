#include "compile/ccache_prefix.h"

#include "cli/commands.h"
#include "cli/terminal.h"
#include "util/path.h"
#include "util/text.h"

bool command_is_ccache_prefix(const char *self) {
    return string_equals(path_name(self), CCACHE_PREFIX_NAME);
}

int command_ccache_prefix(Arena *arena, const char *self, Strings words) {
    Error error;
    ccache_prefix_run(arena, self, words, &error);
    return terminal_trouble(arena, &error);
}
