#include "compile/build.h"

#include <inttypes.h>
#include <unistd.h>

#include "nvcc/depfile.h"
#include "results/json.h"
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
        judge_add(judge, policy,
                  (Details){RULE_UNCHECKED, FOUND_DEPFILE_UNCHANGED,
                            .place.file = path_for_report(build->arena, depfile->path),
                            .text = string_copy(build->arena, error.message)});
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
    return string_printf(arena, "%s/%s-%016" PRIx64 ".json", build->save_folder, name, string_hash(path));
}

void build_forget(Build *build, const Output *output) {
    if (build->save_folder)
        unlink(saved_path(build, output));
}

bool build_record(Build *build, const Output *output, const Policy *policy, Results results) {
    Arena *arena = build->arena;
    const char *folder = build->save_folder;
    const bool is_linkable = build->invocation.relocatable && build->invocation.phase != PHASE_PTX &&
                             watched_was_written(&output->file);
    // Saved results travel between machines, so only OUTPUT.guard holds absolute paths.
    Results for_link = results;
    for_link.manifest_path = policy->manifest->paths.count ? policy->manifest->paths.items[0] : NULL;
    for_link.source_path = output->sources.count == 1 ? path_absolute(arena, output->sources.items[0]) : NULL;
    if (is_linkable && !results_fail(&results) &&
        !sidecar_write(arena, output->file.path, &for_link, &build->error))
        return false;
    if (!folder || (!output->sources.count && !results.kernels.count)) {
        build_forget(build, output);
        return true;
    }
    return folder_make(arena, folder, &build->error) &&
           json_save_results(arena, saved_path(build, output), &results, &build->error);
}
