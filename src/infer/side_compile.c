#include "infer/side_compile.h"

#include "infer/audit.h"
#include "infer/dump.h"
#include "infer/kernels.h"
#include "infer/library_lines.h"
#include "infer/limits.h"
#include "infer/node_updates.h"
#include "util/file.h"
#include "util/path.h"

// The same whatever the build's own flags are. Nothing is optimised: that would cost time, lose names, and
// copy a launch onto paths that may never be taken.
#define COMMON_OPTIONS                                                                                       \
    "-S -O0 -w -fno-pic -fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables -Wno-narrowing "
// Before GCC 11, a hyphen in a dump's path is taken for the start of another flag. The larger heap saves
// GCC from collecting garbage in so short a run.
static const char gcc_options[] = COMMON_OPTIONS
    "--param ggc-min-heapsize=524288 -fpermissive -fdump-tree-ssa-raw-uid-asmname-blocks-lineno=stdout";
static const char clang_options[] =
    COMMON_OPTIONS "-emit-llvm -gline-tables-only -fno-discard-value-names -Xclang -disable-llvm-passes";

// What probe.hpp gives for a handle from a module.
static const char foreign_kernel[] = "nvcc_guard_foreign_kernel";

bool side_compile_run(SideCompile *side, Strings command, const char *options, Text *output) {
    const Strings added = string_split(side->arena, options, " ");
    Command whole = {.environment = side->environment, WORK_SECONDS};
    output = output ? output : COPY(side->arena, &(Text){.arena = side->arena});
    PUSH_ALL(side->arena, &whole.arguments, command);
    PUSH_ALL(side->arena, &whole.arguments, added);
    if (process_capture(side->arena, whole, output, side->error))
        return true;
    const Strings lines = string_split(side->arena, text_string(output), "\n");
    for (size_t i = 0; command.count && i < lines.count; i++) {
        const char *reason = strstr(lines.items[i], "error");
        if (reason || (reason = strstr(lines.items[i], "fatal")))
            return FAIL(side->error, "%s: %s", path_name(command.items[0]),
                        string_shorten(side->arena, reason, 200));
    }
    return false;
}

bool side_compile_read(SideCompile *side, const char *path, Bytes *code) {
    Error cause;
    return file_read(side->arena, path, MAX_CODE_BYTES, code, &cause) ||
           FAIL(side->error, "%s: %s", path_name(path), cause.message);
}

// nvcc gives each unnamed namespace a name, so the compiler exports what is in it. But no other file has that
// name.
static void hide_unnamed_namespaces(const Program *program) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        if ((symbol->function || symbol->alias_of || symbol->known_bytes) &&
            strstr(symbol->name, "_GLOBAL__N_")) {
            symbol->is_internal = true;
            symbol->is_exported = symbol->is_replaceable = false;
        }
    }
}

static bool lower(SideCompile *side, const ProbeProgram *rewritten, Program **program) {
    Arena *arena = side->arena;
    const bool is_clang = side->front_end.host_is_clang;
    const char *input = path_join(arena, side->folder, "nvcc-guard-probe.cpp");
    const char *output = path_join(arena, side->folder, "nvcc-guard-probe.s");
    Strings command = {0};
    Text printed = {.arena = arena};
    Bytes written;
    PUSH_ALL(arena, &command, side->front_end.host_compiler);
    PUSH(arena, &command, "-o");
    PUSH(arena, &command, output);
    PUSH(arena, &command, input);
    dump_file(arena, side->source, "probe.cpp", bytes_of_string(rewritten->code));
    if (!file_write(input, bytes_of_string(rewritten->code), side->error) ||
        !side_compile_run(side, command, is_clang ? clang_options : gcc_options, &printed) ||
        !side_compile_read(side, output, &written))
        return false;
    const Bytes dump = {(const uint8_t *)text_string(&printed), printed.length};
    dump_file(arena, side->source, is_clang ? "ll" : "s", written);
    if (!is_clang)
        dump_file(arena, side->source, "ssa", dump);
    *program = is_clang ? program_read_clang(arena, written, rewritten->facts)
                        : program_read_gcc(arena, dump, written, rewritten->facts);
    hide_unnamed_namespaces(*program);
    kernels_mark(&rewritten->reading.tokens, *program);
    return true;
}

static void make_lasting(Arena *lasting, Map *paths, Place *place) {
    void **path = place->file ? map_slot(paths, place->file) : NULL;
    if (path)
        place->file = *path = *path ? *path : string_copy(lasting, path_absolute(lasting, place->file));
}

bool side_compile_trace(SideCompile *side, RewriteOptions options, Launches *launches) {
    ProbeProgram rewritten;
    Program *program;
    // Clang's form has the layouts already.
    if (side->front_end.host_is_clang)
        options &= ~(RewriteOptions)REWRITE_LAYOUTS;
    if (!infer_rewrite(side->arena, &side->host_code, options, &rewritten, side->error))
        return false;
    if (!rewritten.code)
        return true;
    if (!lower(side, &rewritten, &program))
        return false;
    Map paths = {.arena = side->arena};
    for (size_t i = 0; i < rewritten.map.sites.count; i++)
        make_lasting(side->lasting, &paths, &rewritten.map.sites.items[i]);
    for (size_t i = 0; i < rewritten.map.lines.count; i++)
        make_lasting(side->lasting, &paths, &rewritten.map.lines.items[i].place);
    library_lines_find(side->source, &rewritten.map);
    Launches found;
    if (!trace_launches(side->lasting, program, &rewritten.map, &found))
        return FAIL(side->error, "%s lowers the host code to a form that is not known",
                    path_name(side->front_end.host_compiler.items[0]));
    *launches = (Launches){0};
    for (size_t i = 0; i < found.count; i++)
        if (!string_equals(found.items[i].symbol, foreign_kernel))
            PUSH(side->lasting, launches, found.items[i]);
    for (size_t i = 0; i < rewritten.node_updates.count; i++)
        make_lasting(side->lasting, &paths, &rewritten.node_updates.items[i]);
    node_updates_doubt(side->lasting, rewritten.node_updates, rewritten.reading.sites.traits, launches);
    library_lines_mark(side->lasting, &rewritten.map, *launches);
    dump_launches(side->arena, side->source, *launches);
    return true;
}

Launches side_compile_unread(SideCompile *side) {
    Reading reading;
    Error ignored;
    host_code_read(side->arena, &side->host_code, &reading, &ignored);
    return audit_unread_launches(side->lasting, &reading);
}
