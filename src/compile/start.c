#include "compile/build.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "compile/ccache_prefix.h"
#include "compile/watchdog.h"
#include "infer/front_end.h"
#include "nvcc/console.h"
#include "nvcc/standard_input.h"
#include "util/file.h"
#include "util/path.h"
#include "util/process.h"
#include "util/signals.h"

#define DEPTH_VARIABLE "NVCC_GUARD_DEPTH"

// A guard may well run under another, as when -run starts a build. Three deep, it is calling itself.
enum { MAX_DEPTH = 3 };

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

// The guard's options come first, where they cannot become the value of the user's last. The user's own
// compile has no deadline.
static Command command_of(const Build *build, Strings options, bool without_run) {
    Arena *arena = build->arena;
    Command command = compiler_command(arena, &build->compiler, true);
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
    const Strings cache = build->compiler.cache;
    build->invocation = invocation_parse(arena, build->words);
    build->outputs = outputs_predict(arena, &build->invocation);
    if (!compiler_find(arena, build->named_nvcc, &build->compiler, &build->error) || !count_depth(build))
        return false;
    build->compiler.cache = cache.count ? cache : build->compiler.cache;
    if (!build->outputs.count || build_is_exempt(build, build->outputs.items[0].sources.count
                                                            ? build->outputs.items[0].sources.items[0]
                                                            : "."))
        return hand_over(build);
    for (size_t i = 0; build->invocation.device_link && i < build->invocation.inputs.count; i++)
        sidecar_read(arena, build->invocation.inputs.items[i].path, &build->sidecars, &build->unread);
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

static void remove_matching(const char *pattern, bool only_if_empty) {
    glob_t found = {0};
    struct stat status;
    glob(pattern, GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!only_if_empty || (lstat(found.gl_pathv[i], &status) == 0 && !status.st_size))
            unlink(found.gl_pathv[i]);
    globfree(&found);
}

static void remove_temporaries(const Build *build, ProcessEnd end) {
    Arena *arena = build->arena;
    const char *folder = path_temporary_folder();
    // nvcc leaves its files when a signal ends it. They are named for its process.
    if (end.signal)
        remove_matching(string_printf(arena, "%s/tmpxft_%08x_*", folder, (uint32_t)end.pid), false);
    // Under --keep, a cicc that fails leaves one that is named for the source.
    for (size_t i = 0; end.status && build->kept_folder && i < build->invocation.inputs.count; i++) {
        Text stem = {.arena = arena};
        for (const char *at = path_stem(arena, build->invocation.inputs.items[i].path); *at; at++)
            text_printf(&stem, "\\%c", *at);
        remove_matching(string_printf(arena, "%s/%s*-??????..lgenfe.bc", folder, text_string(&stem)), true);
    }
}

static bool may_infer(const Build *build) {
    for (size_t i = 0; i < build->project.policies.count; i++)
        if (build->project.policies.items[i]->infer != INFER_NEVER)
            return invocation_count_inputs(&build->invocation, INPUT_CUDA) > 0;
    return false;
}

// nvcc's intermediate files hold the host code, and the device code where the output hides it.
static void keep_files(Build *build, Strings *options, Variables *environment) {
    Error ignored;
    const bool is_cached = build->compiler.cache.count;
    if (!front_end_can_keep(build->arena, &build->invocation) ||
        (is_cached && !(ccache_prefix_is_possible(&build->compiler) && may_infer(build))))
        return;
    const char *folder = folder_make_temporary(build->arena, &ignored);
    // nvcc puts the path in shell commands and in lists with commas.
    if (folder && strpbrk(folder, ",$`\"'\\ \t\n")) {
        folder_remove_tree(folder);
    } else if (folder && is_cached) {
        build->kept_folder = folder;
        ccache_prefix_set_up(build->arena, &build->compiler, folder, environment);
    } else if (folder) {
        build->kept_folder = folder;
        PUSH(build->arena, options, "--keep");
        PUSH(build->arena, options, "--keep-dir");
        PUSH(build->arena, options, folder);
    }
}

static Strings sources_to_read(Build *build) {
    Strings sources = {0};
    for (size_t i = 0; i < build->invocation.inputs.count; i++) {
        const Input *input = &build->invocation.inputs.items[i];
        const Policy *policy =
            input->kind == INPUT_CUDA ? project_policy_near(&build->project, input->path) : NULL;
        if (policy && policy->infer != INFER_NEVER && policy->enforcement.mode != MODE_OFF &&
            !invocation_is_stdin(input->path))
            PUSH(build->arena, &sources, input->path);
    }
    return sources;
}

static bool reads_stdin(const Invocation *invocation) {
    for (size_t i = 0; i < invocation->inputs.count; i++)
        if (invocation_is_stdin(invocation->inputs.items[i].path))
            return true;
    return false;
}

void build_clean_up(Build *build) {
    early_reading_end(build->early);
    if (build->inference)
        inference_end(build->inference);
    if (build->kept_folder)
        folder_remove_tree(build->kept_folder);
}

bool build_run(Build *build, int32_t *status, int32_t *signal) {
    Arena *arena = build->arena;
    const Invocation *invocation = &build->invocation;
    Strings options = {0};
    if (reads_stdin(invocation) && may_infer(build) && !standard_input_retain(&build->error))
        return false;
    const Watchdog watchdog = watchdog_start(&build->outputs);
    signals_defer();
    // In one word each: ccache drops a -v that stands alone, and then caches nothing.
    if (!invocation->shows_ptxas)
        PUSH(arena, &options, "-Xptxas=-v");
    if (invocation->device_link && !invocation->shows_nvlink)
        PUSH(arena, &options, "-Xnvlink=-v");
    Variables environment = {0};
    keep_files(build, &options, &environment);
    if (may_infer(build))
        build->inference = inference_begin(arena, &build->compiler, invocation, build->kept_folder);
    build->log = log_new(arena);
    Console console = {.invocation = invocation,
                       .on_resource_line = on_resource_line,
                       .context = build,
                       .line.arena = arena};
    Process process = {.command = command_of(build, options, invocation->run),
                       .on_output = console_feed,
                       .context = &console,
                       .terminal = isatty(STDERR_FILENO)};
    PUSH_ALL(arena, &process.command.environment, environment);
    if (build->inference && build->kept_folder)
        build->early = early_reading_start(arena, build->inference, build->kept_folder,
                                           sources_to_read(build), &process);
    clock_gettime(CLOCK_REALTIME, &build->started);
    ProcessEnd end;
    const bool has_run = process_run(arena, &process, &end, &build->error);
    if (has_run && reads_stdin(invocation)) {
        if (!invocation_has(invocation, "-o"))
            standard_input_name_outputs(arena, end.pid, &build->outputs);
        if (build->kept_folder)
            standard_input_rename_kept(arena, build->kept_folder, end.pid);
    }
    for (size_t i = 0; i < build->outputs.count; i++)
        output_hold(&build->outputs.items[i]);
    watchdog_dismiss(watchdog);
    if (!has_run)
        return false;
    console_finish(&console);
    const char *arch = invocation_value(invocation, "-arch");
    ArchId assumed;
    log_finish(build->log, arch && arch_id_parse(arch, &assumed) ? assumed.number : 0);
    remove_temporaries(build, end);
    *status = end.status;
    *signal = end.signal;
    return true;
}
