#include "compile/build.h"

#include <glob.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "nvcc/console.h"
#include "util/path.h"
#include "util/process.h"
#include "util/signals.h"

#define DEPTH_VARIABLE "NVCC_GUARD_DEPTH"

// A guard may well run under another, as when -run starts a build. Three deep, it is calling itself.
enum { MAX_DEPTH = 3 };

static Strings without_first(Strings words) {
    return (Strings){words.items + 1, words.count - 1, 0};
}

static const char *leading_program(Arena *arena, Strings words) {
    const char *word = words.count ? words.items[0] : "-";
    if (word[0] == '-' || invocation_is_input_name(word))
        return NULL;
    return string_equals(path_name(word), "nvcc") ? word : program_find(arena, word);
}

// nvcc, and names such as nvcc-12.4.
static bool is_nvcc(const char *program) {
    return string_starts_with(path_name(program), "nvcc");
}

bool build_take_launcher(Build *build) {
    Arena *arena = build->arena;
    Strings words = build->words;
    const char *program = leading_program(arena, words);
    if (program && program_is_cache(program)) {
        build->compiler.cache = program;
        words = without_first(words);
        program = leading_program(arena, words);
    }
    if (!program && !build->compiler.cache)
        return true;
    if (!program || !is_nvcc(program))
        return process_replace(arena, (Command){.arguments = build->words}, &build->error);
    // A plain "nvcc", or a link to the guard, leaves the choice to the setting.
    if (!string_equals(words.items[0], "nvcc") && !program_is_guard(arena, program))
        build->named_nvcc = words.items[0];
    build->words = without_first(words);
    return true;
}

static bool count_depth(Build *build) {
    const char *outer = getenv(DEPTH_VARIABLE);
    const int64_t depth = outer ? strtoll(outer, NULL, 10) : 0;
    if (depth >= MAX_DEPTH)
        return FAIL(&build->error,
                    "nvcc-guard would call itself through %s: set NVCC_GUARD_NVCC to the real nvcc's path",
                    build->compiler.nvcc);
    PUSH(build->arena, &build->compiler.environment,
         (Variable){DEPTH_VARIABLE, string_printf(build->arena, "%d", (int)depth + 1)});
    return true;
}

// A finding in one of CMake's probes would read as a missing feature.
static bool is_cmake_probe(Build *build) {
    const Strings *sources = &build->outputs.items[0].sources;
    const char *const paths[] = {path_absolute(build->arena, "."),
                                 path_absolute(build->arena, sources->count ? sources->items[0] : ".")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const Strings parts = string_split(build->arena, paths[i], "/");
        for (size_t j = 0; j < parts.count; j++)
            if (word_in(parts.items[j], "CMakeScratch CMakeTmp CompilerIdCUDA"))
                return true;
    }
    return false;
}

// The guard's options come first, where they cannot become the value of the user's last. The user's own
// compile has no deadline.
static Command command_of(const Build *build, Strings options, bool without_run) {
    Arena *arena = build->arena;
    Command command = compiler_command(arena, &build->compiler, build->compiler.cache);
    PUSH_ALL(arena, &command.arguments, options);
    if (without_run)
        invocation_add_words(arena, &build->invocation, "-run -run-args", true, &command);
    else
        PUSH_ALL(arena, &command.arguments, build->words);
    return command;
}

// Becomes nvcc, with the user's arguments alone. Returns only on failure.
static bool hand_over(Build *build) {
    return process_replace(build->arena, command_of(build, (Strings){0}, false), &build->error);
}

bool build_prepare(Build *build) {
    Arena *arena = build->arena;
    const char *cache = build->compiler.cache;
    build->invocation = invocation_parse(arena, build->words);
    build->outputs = outputs_predict(arena, &build->invocation);
    if (!compiler_find(arena, build->named_nvcc, &build->compiler, &build->error) || !count_depth(build))
        return false;
    build->compiler.cache = cache ? cache : build->compiler.cache;
    const char *mode = build->project.overrides.mode;
    if (!build->outputs.count || (mode && strcasecmp(mode, "off") == 0) || is_cmake_probe(build))
        return hand_over(build);
    for (size_t i = 0; build->invocation.device_link && i < build->invocation.inputs.count; i++)
        if (!sidecar_read(arena, build->invocation.inputs.items[i].path, &build->sidecars, &build->error))
            return false;
    // A mistake in a manifest is reported before nvcc starts.
    bool is_off = true;
    for (size_t i = 0; i < build->outputs.count; i++) {
        const Policy *policy = build_policy_for(build, &build->outputs.items[i]);
        if (!policy)
            return false;
        is_off &= policy->enforcement.mode == MODE_OFF;
    }
    return !is_off || hand_over(build);
}

static void on_resource_line(void *build_pointer, Bytes line) {
    Build *build = build_pointer;
    build->saw_ptxas = true;
    // The tool's name before the colon would only be searched for records.
    const uint8_t *colon = memchr(line.data, ':', line.size);
    log_feed(build->log, colon ? cursor_at(line, (size_t)(colon + 1 - line.data)).rest : line);
}

// nvcc leaves its temporary files when a signal ends it. They are named for its process.
static void remove_temporaries(Arena *arena, int32_t pid) {
    glob_t found = {0};
    glob(string_printf(arena, "%s/tmpxft_%08x_*", path_temporary_folder(), (uint32_t)pid), GLOB_NOSORT, NULL,
         &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
}

static bool may_infer(const Build *build) {
    for (size_t i = 0; i < build->project.policies.count; i++)
        if (build->project.policies.items[i]->infer != INFER_NEVER)
            return invocation_count_inputs(&build->invocation, INPUT_CUDA) > 0;
    return false;
}

bool build_run(Build *build, int32_t *status, int32_t *signal) {
    Arena *arena = build->arena;
    const Invocation *invocation = &build->invocation;
    Strings options = {0};
    signals_defer();
    if (!invocation->shows_ptxas) {
        PUSH(arena, &options, "-Xptxas");
        PUSH(arena, &options, "-v");
    }
    if (invocation->device_link && !invocation->shows_nvlink) {
        PUSH(arena, &options, "-Xnvlink");
        PUSH(arena, &options, "-v");
    }
    if (may_infer(build))
        build->inference = inference_begin(arena, &build->compiler, invocation, &options);
    build->log = log_new(arena);
    Console console = {.invocation = invocation,
                       .on_resource_line = on_resource_line,
                       .context = build,
                       .line.arena = arena};
    const Process process = {.command = command_of(build, options, invocation->run),
                             .on_output = console_feed,
                             .context = &console,
                             .terminal = isatty(STDERR_FILENO)};
    ProcessEnd end;
    if (!process_run(arena, &process, &end, &build->error))
        return false;
    console_finish(&console);
    const char *arch = invocation_value(invocation, "-arch");
    ArchId assumed;
    log_finish(build->log, arch && arch_id_parse(arch, &assumed) ? assumed.number : 0);
    if (end.signal)
        remove_temporaries(arena, end.pid);
    *status = end.status;
    *signal = end.signal;
    return true;
}
