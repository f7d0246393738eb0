// Gets nvcc's host code, rewrites it, has the host compiler lower that, and traces the result.
#include "infer/inference.h"

#include "infer/dump.h"
#include "infer/front_end.h"
#include "infer/ids.h"
#include "infer/rewrite.h"
#include "nvcc/standard_input.h"
#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

enum { MAX_CODE_BYTES = 512 << 20 };

// The same whatever the build's own flags are. Nothing is optimised: that would cost time, lose names, and
// copy a launch onto paths that may never be taken.
static const char probe_options[] = "-x c++ -S -O0 -w -fno-pic -fno-pie -fno-stack-protector "
                                    "-fno-asynchronous-unwind-tables -Wno-narrowing";
static const char gcc_options[] = "-fpermissive";
static const char gcc_dump_option[] = "-fdump-tree-ssa-raw-uid-asmname-blocks";
static const char clang_options[] = "-emit-llvm -fno-discard-value-names -Xclang -disable-llvm-passes";

struct Inference {
    Arena *arena;
    const Compiler *compiler;
    const Invocation *invocation;
    const char *folder; // NULL until it is needed
    bool compile_keeps_files;
};

// One source's side compile.
typedef struct {
    Arena *arena; // freed when it ends
    const Inference *inference;
    Variables environment;
    FrontEnd front_end;
    Bytes host_code;
    Bytes stub;
    const char *source;
    Error *error;
} SideCompile;

Inference *inference_begin(Arena *arena, const Compiler *compiler, const Invocation *invocation,
                           const char *kept_folder) {
    const Inference inference = {arena, compiler, invocation, kept_folder, kept_folder != NULL};
    return COPY(arena, &inference);
}

static bool run(SideCompile *side, Strings command, Text *output) {
    if (process_capture(side->arena, (Command){command, side->environment, WORK_SECONDS}, output,
                        side->error))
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

static bool run_step(SideCompile *side, Strings command) {
    Text output = {.arena = side->arena};
    return run(side, command, &output);
}

static Strings with_options(Arena *arena, Strings command, const char *options) {
    const Strings added = string_split(arena, options, " ");
    Strings longer = {0};
    PUSH_ALL(arena, &longer, command);
    PUSH_ALL(arena, &longer, added);
    return longer;
}

static bool plan(SideCompile *side, const char *source) {
    Arena *arena = side->arena;
    const Inference *inference = side->inference;
    Command command = compiler_command(arena, inference->compiler, false);
    Text listing = {.arena = arena};
    // These two make GCC append to a depfile.
    PUSH(arena, &command.environment, (Variable){"DEPENDENCIES_OUTPUT", NULL});
    PUSH(arena, &command.environment, (Variable){"SUNPRO_DEPENDENCIES", NULL});
    PUSH(arena, &command.environment, (Variable){"TMPDIR", inference->folder});
    // The host compiler may be a link to ccache, whose cache has no use for the probe.
    PUSH(arena, &command.environment, (Variable){"CCACHE_DISABLE", "1"});
    front_end_dry_run(arena, inference->invocation, source, inference->folder, &command);
    side->environment = command.environment;
    if (!run(side, command.arguments, &listing))
        return false;
    const DryRun dry_run = dry_run_read(arena, text_string(&listing), side->environment);
    side->environment = dry_run.environment;
    return front_end_parse(arena, dry_run.steps, &side->front_end, side->error);
}

static bool read_code(SideCompile *side, const char *path, Bytes *code) {
    Error cause;
    return file_read(side->arena, path, MAX_CODE_BYTES, code, &cause) ||
           FAIL(side->error, "%s: %s", path_name(path), cause.message);
}

// Leaves the stub empty if the source has no launch.
static bool rerun_front_end(SideCompile *side) {
    const FrontEnd *steps = &side->front_end;
    ProbeProgram program;
    if (!run_step(side, steps->host_preprocess) || !run_step(side, steps->write_host_code) ||
        !read_code(side, steps->host_code_path, &side->host_code) ||
        !infer_rewrite(side->arena, side->host_code, (Bytes){0}, REWRITE_WHOLE, &program, side->error))
        return false;
    if (!program.code)
        return true;
    // The stub needs no device code to be generated, but only newer toolkits can stop short of that.
    return run_step(side, steps->device_preprocess) &&
           (run_step(side, with_options(side->arena, steps->write_stub, "--device-syntax-only")) ||
            run_step(side, steps->write_stub)) &&
           read_code(side, steps->stub_path, &side->stub);
}

static bool get_host_code(SideCompile *side) {
    const FrontEnd *steps = &side->front_end;
    if (!side->inference->compile_keeps_files || !file_is_regular(steps->host_code_path) ||
        !file_is_regular(steps->stub_path))
        return rerun_front_end(side);
    return read_code(side, steps->host_code_path, &side->host_code) &&
           read_code(side, steps->stub_path, &side->stub);
}

static bool lower(SideCompile *side, const ProbeProgram *rewritten, Program **program) {
    Arena *arena = side->arena;
    const bool is_clang = side->front_end.host_is_clang;
    const char *input = path_join(arena, side->inference->folder, "nvcc-guard-probe.cpp");
    const char *output = path_join(arena, side->inference->folder, "nvcc-guard-probe.s");
    const char *lowered =
        is_clang ? output : path_join(arena, side->inference->folder, "nvcc-guard-probe.ssa");
    Strings command = with_options(arena, side->front_end.host_compiler, probe_options);
    Bytes ir;
    Bytes assembly = {0};
    command = with_options(arena, command, is_clang ? clang_options : gcc_options);
    if (!is_clang)
        PUSH(arena, &command, string_printf(arena, "%s=%s", gcc_dump_option, lowered));
    PUSH(arena, &command, input);
    PUSH(arena, &command, "-o");
    PUSH(arena, &command, output);
    dump_file(arena, side->source, "probe.cpp", bytes_of_string(rewritten->code));
    // GCC adds to a dump that is there.
    if (!file_write(input, bytes_of_string(rewritten->code), side->error) ||
        !file_write(lowered, (Bytes){0}, side->error) || !run_step(side, command) ||
        !read_code(side, lowered, &ir) || (!is_clang && !read_code(side, output, &assembly)))
        return false;
    dump_file(arena, side->source, is_clang ? "ll" : "ssa", ir);
    if (!is_clang)
        dump_file(arena, side->source, "s", assembly);
    *program =
        is_clang ? program_read_clang(arena, ir) : program_read_gcc(arena, ir, assembly, rewritten->types);
    return true;
}

static bool probe(SideCompile *side, RewriteDepth depth, Launches *launches) {
    ProbeProgram rewritten;
    Program *program;
    if (!infer_rewrite(side->arena, side->host_code, side->stub, depth, &rewritten, side->error))
        return false;
    if (!rewritten.code)
        return true;
    if (!lower(side, &rewritten, &program))
        return false;
    Arena *lasting = side->inference->arena;
    for (size_t i = 0; i < rewritten.sites.count; i++)
        rewritten.sites.items[i].file =
            string_copy(lasting, path_absolute(lasting, rewritten.sites.items[i].file));
    Launches found;
    if (!trace_launches(lasting, program, &rewritten.sites, &found))
        return FAIL(side->error, "%s lowers the host code to a form that is not known",
                    path_name(side->front_end.host_compiler.items[0]));
    *launches = found;
    dump_launches(side->arena, side->source, *launches);
    return true;
}

static bool read_launches(SideCompile *side, Launches *launches) {
    const RewriteDepth first = side->front_end.host_is_clang ? REWRITE_PRUNED : REWRITE_WITH_LAYOUTS;
    return !side->stub.size || probe(side, first, launches) || probe(side, REWRITE_WHOLE, launches);
}

static bool read_file(SideCompile *side, const char *source, Launches *launches) {
    return plan(side, source) && get_host_code(side) && read_launches(side, launches);
}

// The front end can run only on a file, and the places in it are those of the source "-".
static bool read_stdin(SideCompile *side, Launches *launches) {
    Arena *lasting = side->inference->arena;
    const char *copy = path_join(side->arena, side->inference->folder, STDIN_STEM);
    Bytes text;
    if (!read_code(side, "/dev/stdin", &text) || !file_write(copy, text, side->error) ||
        !read_file(side, copy, launches))
        return false;
    for (size_t i = 0; i < launches->count; i++) {
        Place *place = &launches->items[i].place;
        if (standard_input_is_copy(place->file) || file_is_same(place->file, copy))
            place->file = path_absolute(lasting, "-");
    }
    return true;
}

bool inference_read(Inference *inference, const char *source, Launches *launches, Error *error) {
    if (!inference->folder && !(inference->folder = folder_make_temporary(inference->arena, error)))
        return false;
    SideCompile side = {.arena = arena_new(), .inference = inference, .source = source, .error = error};

    const bool ok =
        invocation_is_stdin(source) ? read_stdin(&side, launches) : read_file(&side, source, launches);
    if (!inference->compile_keeps_files)
        inference_adopt_ids(inference->arena, inference->invocation, source, launches);

    // An error's place is in the side compile's arena, and names a file that is about to go.
    if (!ok)
        error->place = (Place){0};

    arena_free(side.arena);
    return ok;
}

void inference_end(const Inference *inference) {
    if (inference->folder && !inference->compile_keeps_files)
        folder_remove_tree(inference->folder);
}
