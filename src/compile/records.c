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

void build_write_sidecar(Build *build, const Output *output, Judge *judge, const Policy *policy) {
    Arena *arena = build->arena;
    Results results = *judge->results;
    Error error;
    if (!build->invocation.relocatable || build->invocation.phase == PHASE_PTX ||
        !watched_was_written(&output->file) || results_fail(&results))
        return;
    // Saved results travel between machines, so only OUTPUT.guard holds absolute paths.
    results.manifest_path = policy->manifest->paths.count ? policy->manifest->paths.items[0] : NULL;
    results.source_path = output->sources.count == 1 ? path_absolute(arena, output->sources.items[0]) : NULL;
    if (!sidecar_write(arena, output->file.path, results, &error))
        judge_add(judge, policy,
                  (Details){RULE_UNCHECKED, FOUND_UNWRITTEN_SIDECAR, WEIGHT_WARNING,
                            .place.file = path_for_report(arena, error.place.file),
                            .text = string_copy(arena, error.message)});
}

bool build_save(Build *build, const Output *output, const Results *results) {
    if (!build->save_folder || (!output->sources.count && !results->kernels.count)) {
        build_forget(build, output);
        return true;
    }
    return folder_make(build->arena, build->save_folder, &build->error) &&
           json_save_results(build->arena, saved_path(build, output), results, &build->error);
}
