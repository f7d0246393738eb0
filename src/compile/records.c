#include "compile/build.h"

#include <inttypes.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "nvcc/depfile.h"
#include "results/finding.h"
#include "util/file.h"
#include "util/path.h"

enum { MAX_SAVED_NAME_BYTES = 100 };

void build_extend_depfiles(Build *build, const Output *output, Judge *judge, const Policy *policy) {
    Map done = {.arena = build->arena};
    for (size_t i = 0; i < output->depfiles.count; i++) {
        const Watched *depfile = &output->depfiles.items[i];
        const Strings paths = project_policy_near(&build->project, output->sources.items[i])->manifest->paths;
        Error error;
        if (!paths.count || !map_add(&done, depfile->path) || !watched_was_written(depfile) ||
            depfile_add(build->arena, depfile->path, paths, &error))
            continue;
        finding_add(judge, policy, RULE_UNCHECKED, WEIGHT_USUAL,
                    (Topic){.place.file = path_for_report(build->arena, depfile->path)},
                    "an edit of the manifest will not recompile this file: %s",
                    string_printable(build->arena, error.message));
    }
}

// One name for each output, which no other output shares. Compiles to /dev/null are told apart by source.
static const char *saved_path(Build *build, const Output *output) {
    Arena *arena = build->arena;
    const char *path = path_absolute(arena, output->file.path);
    if (string_starts_with(path, "/dev/") && !file_is_regular(path) && output->sources.count)
        path = path_absolute(arena, output->sources.items[0]);
    char *name = string_printf(arena, "%.*s", MAX_SAVED_NAME_BYTES, path_name(path));
    for (char *at = name; *at; at++)
        if (!is_identifier_char(*at) && (*at != '.' || at == name))
            *at = '_';
    return string_printf(arena, "%s/%s-%016" PRIx64 ".json", build->settings.values[SET_SAVE], name,
                         string_hash(path));
}

void build_forget(Build *build, const Output *output) {
    if (build->settings.values[SET_SAVE])
        unlink(saved_path(build, output));
}

bool build_record(Build *build, const Output *output, const Results *results) {
    Arena *arena = build->arena;
    const char *folder = build->settings.values[SET_SAVE];
    const bool is_linkable = build->invocation.relocatable && build->invocation.phase != PHASE_PTX &&
                             watched_was_written(&output->file);
    if (is_linkable && !results_fail(results) &&
        !sidecar_write(arena, output->file.path, results, &build->error))
        return false;
    if (!folder || (!output->sources.count && !results->kernels.count)) {
        build_forget(build, output);
        return true;
    }
    // Saved results travel between machines, so they hold no absolute paths.
    Results saved = *results;
    saved.manifest_path = saved.source_path = NULL;
    return folder_make(arena, folder, &build->error) &&
           file_replace(arena, saved_path(build, output),
                        report_to_bytes((Report){.arena = arena, .results = &saved}, report_json),
                        &build->error);
}
