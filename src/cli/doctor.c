#include "cli/commands.h"

#include <stdlib.h>

#include "cli/settings.h"
#include "cli/terminal.h"
#include "nvcc/compiler.h"
#include "util/path.h"
#include "util/process.h"

static void show(Arena *arena, const char *what, const char *value, const char *origin) {
    printf("%-9s %s", what, string_printable(arena, value));
    printf(origin ? "  (%s)\n" : "\n", origin);
}

// `in_manifest` is NULL for a setting that no manifest has.
static const char *origin_of(Arena *arena, const Settings *settings, Setting setting,
                             const Word *in_manifest) {
    if (settings->values[setting])
        return string_printf(arena, "from %s", settings->origins[setting]);
    if (in_manifest && in_manifest->text)
        return string_printf(arena, "from %s:%u", string_printable(arena, in_manifest->place.file),
                             in_manifest->place.line);
    return "default";
}

static bool show_compiler(Arena *arena, const Settings *settings, Error *error) {
    Compiler compiler;
    if (!compiler_find(arena, settings->values[SET_NVCC], &compiler, error))
        return false;
    const char *real = path_resolve(arena, compiler.nvcc);
    show(arena, "nvcc",
         real && !string_equals(real, compiler.nvcc) ? string_printf(arena, "%s -> %s", compiler.nvcc, real)
                                                     : compiler.nvcc,
         string_printf(arena, "from %s",
                       settings->values[SET_NVCC] ? settings->origins[SET_NVCC] : compiler.origin));
    Strings arguments = {0};
    Text output = {.arena = arena};
    PUSH(arena, &arguments, compiler.nvcc);
    PUSH(arena, &arguments, "--version");
    if (!process_capture(arena, (Command){.arguments = arguments, .deadline_seconds = QUESTION_SECONDS},
                         &output, error))
        return FAIL(error,
                    "%s does not work as nvcc; set NVCC_GUARD_NVCC to the real nvcc's path. It says: %.*s",
                    compiler.nvcc, (int)strcspn(text_string(&output), "\n"), text_string(&output));
    const char *release = strstr(text_string(&output), "release ");
    const char *ptxas = compiler_find_ptxas(arena, &compiler);
    show(arena, "toolkit", release ? string_slice(arena, release, strcspn(release, "\n")) : "unknown release",
         NULL);
    show(arena, "ptxas", ptxas ? ptxas : "none, so targets that run PTX are unchecked", NULL);
    if (compiler.cache.count)
        show(arena, "cache", compiler.cache.items[0], "a link named nvcc on PATH");
    return true;
}

static const char *target_list(Arena *arena, const Policy *policy) {
    Text list = {.arena = arena};
    for (size_t i = 0; i < policy->targets.count; i++) {
        const Gpu *gpu = &policy->targets.items[i];
        text_add_item(&list, "; ", gpu_title(arena, gpu));
        if (gpu->sms)
            text_printf(&list, ", %s SMs", number_grouped(arena, gpu->sms));
        if (gpu->memory_bytes)
            text_printf(&list, ", %s MiB", number_grouped(arena, gpu->memory_bytes >> 20));
        text_add(&list, gpu->arch ? "" : ", unknown to this release and so unchecked");
    }
    if (policy->targets_built)
        text_add_item(&list, "; ", "built");
    return text_string(&list);
}

static bool show_policy(Arena *arena, const Settings *settings, const char *near, Error *error) {
    Project project = settings_project(arena, settings, error);
    const Policy *policy = project_policy_near(&project, near);
    if (!policy)
        return false;
    const Manifest *manifest = policy->manifest;
    const char *const *values = settings->values;
    if (!manifest->paths.count)
        show(arena, "manifest", "none", "no nvcc-guard.yaml here or above");
    for (size_t i = 0; i < manifest->paths.count; i++)
        show(arena, i ? "include" : "manifest", manifest->paths.items[i],
             i                      ? NULL
             : values[SET_MANIFEST] ? origin_of(arena, settings, SET_MANIFEST, NULL)
                                    : "the nearest");
    if (manifest->paths.count)
        show(arena, "entries", number_grouped(arena, (int64_t)manifest->entries.count), NULL);
    show(arena, "targets", target_list(arena, policy),
         origin_of(arena, settings, SET_TARGETS,
                   manifest->targets.count ? &manifest->targets.items[0].name : NULL));
    show(arena, "mode", mode_names[policy->enforcement.mode],
         origin_of(arena, settings, SET_MODE, &manifest->mode));
    show(arena, "infer", infer_names[policy->infer], origin_of(arena, settings, SET_INFER, &manifest->infer));
    show(arena, "save", values[SET_SAVE] ? values[SET_SAVE] : "nowhere",
         origin_of(arena, settings, SET_SAVE, NULL));
    show(arena, "verbose", settings_verbose(settings) ? "1" : "0",
         origin_of(arena, settings, SET_VERBOSE, NULL));
    return true;
}

int command_doctor(Arena *arena, Strings words) {
    const CommandOption none[] = {{0}};
    Settings settings;
    Strings operands;
    Error errors[2];
    if (!settings_for_command(arena, words, none, &settings, &operands, &errors[0]))
        return terminal_trouble(arena, &errors[0]);
    show(arena, "guard", "nvcc-guard " VERSION, NULL);
    const bool sound[] = {
        show_compiler(arena, &settings, &errors[0]),
        show_policy(arena, &settings, operands.count ? operands.items[0] : NULL, &errors[1])};
    int status = terminal_finish(arena, STATUS_OK);
    for (size_t i = 0; i < COUNT_OF(sound); i++)
        status = sound[i] ? status : terminal_trouble(arena, &errors[i]);
    return status;
}
