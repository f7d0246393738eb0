#include "nvcc/ptxas.h"

#include "kernel/ptx.h"
#include "util/file.h"
#include "util/path.h"
#include "util/process.h"
#include "util/signals.h"

enum { MAX_CUBIN_BYTES = 1 << 30 };

// The options come out of a file that may be anyone's, so only those that shape the code are passed on.
static const char flags[] =
    "-g --device-debug -c --compile-only -ewp --extensible-whole-program -no-bb-merge "
    "--dont-merge-basicblocks -ret-end --return-at-end -lineinfo --generate-line-info "
    "--override-directive-values -O0 -O1 -O2 -O3 -O4";
static const char valued[] =
    "-maxrregcount --maxrregcount -O --opt-level -Ofc --Ofast-compile -regUsageLevel --register-usage-level "
    "-maxntid --maxntid -minnctapersm --minnctapersm -func-maxrregcount --device-function-maxrregcount -fmad "
    "--fmad -dlcm --def-load-cache -dscm --def-store-cache -flcm --force-load-cache -fscm "
    "--force-store-cache "
    "-allow-expensive-optimizations --allow-expensive-optimizations -e --entry";

const char *ptxas_options_of(Arena *arena, const Invocation *invocation) {
    static const char *const passed_on[] = {"-maxrregcount", "-Ofc", "-fmad"};
    Strings words = invocation_tool_words(arena, invocation, "-Xptxas", "PTXAS_FLAGS");
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        if (invocation_value(invocation, passed_on[i]))
            PUSH(arena, &words,
                 string_printf(arena, "%s=%s", passed_on[i], invocation_value(invocation, passed_on[i])));
    if (invocation_has(invocation, "-G") && !invocation_has(invocation, "-dopt"))
        PUSH(arena, &words, PTXAS_DEBUG_OPTIONS);
    if (invocation_has(invocation, "-ewp"))
        PUSH(arena, &words, "-ewp");
    if (invocation->relocatable)
        PUSH(arena, &words, "--compile-only");
    return strings_join(arena, words, " ");
}

static bool is_plain_value(const char *value) {
    while (is_identifier_char(*value) || *value == ',')
        value++;
    return !*value;
}

static void add_options(Arena *arena, const char *options, Strings *arguments) {
    const Strings words = string_split(arena, options, " \t\n=\"");
    for (size_t i = 0; i < words.count; i++) {
        if (word_in(words.items[i], flags)) {
            PUSH(arena, arguments, words.items[i]);
        } else if (word_in(words.items[i], valued) && i + 1 < words.count &&
                   is_plain_value(words.items[i + 1])) {
            PUSH(arena, arguments, words.items[i]);
            PUSH(arena, arguments, words.items[++i]);
        }
    }
}

static void explain_failure(Arena *arena, const Text *log, Error *error) {
    const Strings lines = string_split(arena, text_string(log), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *severity = strstr(line, "error ") ? strstr(line, "error ") : strstr(line, "fatal ");
        const char *cause = severity ? strstr(severity, ": ") : NULL;
        if (cause) {
            error_set(error, (Place){0}, "ptxas says: %s", cause + 2);
            return;
        }
    }
}

bool ptxas_assemble(Arena *arena, const char *ptxas, Bytes ptx, ArchId target, const char *options,
                    Bytes *cubin, Text *log, Error *error) {
    signals_defer();
    const char *folder = folder_make_temporary(arena, error);
    if (!folder)
        return false;
    const char *input = path_join(arena, folder, "estimate.ptx");
    const char *output = path_join(arena, folder, "estimate.cubin");
    const char *const fixed[] = {ptxas, "-v", "-arch", arch_id_text(arena, "sm", target),
                                 input, "-o", output};
    Strings arguments = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        PUSH(arena, &arguments, fixed[i]);
    add_options(arena, options, &arguments);
    const bool ok =
        file_write(input, ptx, error) &&
        process_capture(arena, (Command){.arguments = arguments, .deadline_seconds = WORK_SECONDS}, log,
                        error) &&
        file_read(arena, output, MAX_CUBIN_BYTES, cubin, error);
    if (!ok)
        explain_failure(arena, log, error);
    folder_remove_tree(folder);
    return ok;
}
