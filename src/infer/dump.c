#include "infer/dump.h"

#include <inttypes.h>
#include <stdlib.h>

#include "kernel/name.h"
#include "launch/formulas.h"
#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

static const char *dump_folder(void) {
    const char *folder = getenv("NVCC_GUARD_DUMP");
    return folder && *folder ? folder : NULL;
}

void dump_file(Arena *arena, const char *source, const char *extension, Bytes contents) {
    Error ignored;
    if (dump_folder() && folder_make(arena, dump_folder(), &ignored))
        file_write(string_printf(arena, "%s/%s.%s", dump_folder(), path_stem(arena, source), extension),
                   contents, &ignored);
}

void dump_launches(Arena *arena, const char *source, Launches launches) {
    Text text = {.arena = arena};
    for (size_t i = 0; dump_folder() && i < launches.count; i++) {
        const Launch *launch = &launches.items[i];
        const int64_t smem = launch->config.dynamic_smem;
        text_add(&text, launch->only_sets_attributes ? "the attributes that are set at " : "");
        text_printf(&text, "%s:%" PRIu32 ": %s<<<%s, %s, %s>>>\n%s", launch->place.file, launch->place.line,
                    launch->symbol ? name_demangle(arena, launch->symbol) : "?",
                    dim3_text(arena, launch->config.grid), dim3_text(arena, launch->config.block),
                    smem == UNKNOWN ? "?" : string_printf(arena, "%" PRId64, smem),
                    formulas_text(arena, launch->formulas));
    }
    dump_file(arena, source, "launches", bytes_of_string(text_string(&text)));
}
