#include "inputs/judge_files.h"

#include "check/gaps.h"
#include "check/module_check.h"
#include "check/portability.h"
#include "check/stale.h"
#include "inputs/estimator.h"
#include "inputs/inputs.h"
#include "inputs/saved.h"
#include "util/file.h"
#include "util/path.h"
#include "util/signals.h"
#include "util/text.h"

static const Policy *policy_for(Project *project, const InputFile *file, bool ignores_manifests) {
    const char *manifest = file->sidecar ? file->sidecar->manifest_path : NULL;
    if (ignores_manifests || manifest)
        return project_policy_of(project, ignores_manifests ? NULL : manifest);
    return project_policy_near(project, file->path);
}

static bool judge_modules(Judge *judge, const Policy *policy, const InputFile *file, ModulesToJudge modules) {
    const size_t first_kernel = judge->results->kernels.count;
    for (size_t i = 0; i < modules.count; i++) {
        const Module *module = &modules.items[i].module;
        if (!file->saved && !policy->targets.count && module->images.count &&
            !module->images.items[0].arch.number)
            return FAIL_IN(judge->error, module->input,
                           "this log does not say which architecture it is for: give --targets, such as "
                           "--targets sm_86");
        const bool ok = judge_module(judge, &modules.items[i]);
        // ptxas runs with signals held back, so that its files are removed.
        if (signals_received())
            signals_deliver();
        if (!ok)
            return false;
        for (size_t j = module->images.count; j--;)
            if (module->images.items[j].damage)
                return FAIL_IN(judge->error, file->path, "%s", module->images.items[j].damage);
    }
    gaps_report_targets(judge, policy, first_kernel);
    return true;
}

static bool judge_saved(Judge *judge, Join *join, const Policy *policy, const InputFile *file, bool afresh) {
    Policy remaining = *policy;
    PUSH_ALL(judge->arena, &judge->results->sources, file->saved->sources);
    portability_adopt(judge, policy, file->saved);
    // With no manifest the saved launches are all that is known, and they hold only for their own targets.
    if (!afresh && !policy->manifest->paths.count) {
        remaining.targets = (Gpus){0};
        remaining.targets_built = false;
        if (policy->targets_built)
            saved_adopt(judge, join, policy, file->saved, NULL);
        for (size_t i = 0; i < policy->targets.count; i++)
            if (!saved_adopt(judge, join, policy, file->saved, policy->targets.items[i].name))
                PUSH(judge->arena, &remaining.targets, policy->targets.items[i]);
        if (!remaining.targets.count)
            return true;
        policy = &remaining;
    }
    return judge_modules(judge, policy, file, saved_modules(join, file->saved, policy));
}

static bool has_inferred(const InputFile *file) {
    return file->sidecar && file->sidecar->inferred.count;
}

// A file that was given to `check`, on its way to a verdict.
typedef struct {
    const InputFile *file;
    const Policy *policy;
    ModulesToJudge modules; // of a built file
} FileToJudge;

static ModulesToJudge modules_of(const Inputs *inputs, const InputFile *file, const Policy *policy) {
    const LaunchIndex launches =
        launch_index_of(inputs->arena, file->sidecar ? file->sidecar->inferred : (Launches){0});
    ModulesToJudge modules = {0};
    for (size_t i = file->first_module; i < file->end_module; i++)
        PUSH(inputs->arena, &modules, (ModuleToJudge){inputs->modules.items[i], policy, launches});
    return modules;
}

static bool judge_built(Judge *judge, Join *join, const FileToJudge *own) {
    for (size_t i = 0; i < own->modules.count; i++) {
        const Strings gained = join_into_module(join, &own->modules.items[i], true);
        if (!has_inferred(own->file))
            join_doubt_skipped(judge->arena, &own->modules.items[i], gained);
    }
    return judge_modules(judge, own->policy, own->file, own->modules);
}

// Early releases stamped no file, so no other results can vouch for the lines of their launches.
static void note_files(Judge *judge, const Results *record) {
    PUSH_ALL(judge->arena, &judge->results->waivers, record->waivers);
    PUSH_ALL(judge->arena, &judge->results->files, record->files);
    for (size_t i = 0; !record->files.count && i < record->findings.count; i++)
        if (record->findings.items[i].place.line && record->findings.items[i].place.file)
            PUSH(judge->arena, &judge->results->files,
                 (FileStamp){.file = record->findings.items[i].place.file});
}

// A launch in any file may be of a kernel in any other, so this comes before the first verdict.
static void start_join(Judge *judge, Join *join, const FileToJudge *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Results *record = files[i].file->saved ? files[i].file->saved : files[i].file->sidecar;
        if (!record)
            continue;
        join_add_saved_launches(join, files[i].policy, record);
        note_files(judge, record);
    }
    for (size_t i = 0; join->by_symbol.table && i < count; i++) {
        const Results *saved = files[i].file->saved;
        for (size_t j = 0; saved && j < saved->kernels.count; j++)
            join_add_kernel(join, definition_of_saved(&saved->kernels.items[j]));
        for (size_t j = 0; j < files[i].modules.count; j++)
            join_add_module(join, judge, &files[i].modules.items[j], true);
    }
}

static bool has_kernels(const Inputs *inputs, const InputFile *file) {
    for (size_t i = file->first_module; i < file->end_module; i++)
        if (module_has_kernels(&inputs->modules.items[i]) || module_has(&inputs->modules.items[i], IMAGE_PTX))
            return true;
    return false;
}

static bool judge_inputs(Project *project, Judge *judge, Join *join, const Inputs *inputs, FilesToJudge how) {
    FileToJudge *files = NEW(judge->arena, FileToJudge, inputs->files.count);
    for (size_t i = 0; i < inputs->files.count; i++) {
        const InputFile *file = &inputs->files.items[i];
        const Policy *policy = policy_for(project, file, how.ignores_manifests);
        if (!policy)
            return false;
        files[i] = (FileToJudge){file, policy, modules_of(inputs, file, policy)};
        judge->results->infers_always |= policy->infer == INFER_ALWAYS;
        // A manifest counts even if this file has no kernel.
        ManifestUse *use = stale_use_of(judge, policy);
        if (!file->saved && !has_inferred(file) && !use->finished_input && has_kernels(inputs, file))
            use->finished_input = inputs->modules.items[file->first_module].input;
    }
    start_join(judge, join, files, inputs->files.count);
    for (const FileToJudge *own = files; own < files + inputs->files.count; own++)
        if (!(own->file->saved ? judge_saved(judge, join, own->policy, own->file, how.judges_afresh)
                               : judge_built(judge, join, own)))
            return false;
    return true;
}

static bool fail_on_no_kernel(const Inputs *inputs, Strings paths) {
    const char *path = paths.count == 1 ? paths.items[0] : NULL;
    if (inputs->unread.count)
        return FAIL_IN(inputs->error, inputs->unread.items[0].path, "no kernel found: %s",
                       inputs->unread.items[0].cause);
    for (size_t i = 0; i < inputs->modules.count; i++)
        if (module_has(&inputs->modules.items[i], IMAGE_LTO))
            return FAIL_IN(inputs->error, path,
                           "no kernel found: code for link-time optimisation has no figures until the device "
                           "link, so check the linked file");
    return FAIL_IN(inputs->error, path, "no kernel found in %s", path ? "it" : "any of these");
}

bool judge_files(Project *project, FilesToJudge files, Results *results) {
    Arena *arena = project->arena;
    const Strings paths = files.paths;
    const Toolkit toolkit = {arena, files.nvcc};
    Judge judge = {arena, results, project->error, .estimate = estimator_run, &toolkit};
    if (!paths.count)
        return FAIL(project->error, "name the files or folders to read: see 'nvcc-guard help'");
    // Where one input speaks for several, it must not matter which was named first.
    strings_sort(paths);
    // The first path's manifest is read before the long work, so that a mistake in it is told at once.
    const char *first =
        folder_exists(paths.items[0]) ? path_join(arena, paths.items[0], ".") : paths.items[0];
    const Policy *likely = policy_for(project, &(InputFile){.path = first}, files.ignores_manifests);
    Inputs inputs = {.arena = arena, .error = project->error, .progress = files.progress};
    if (!likely)
        return false;
    inputs.assumed_arch = likely->targets.count == 1 ? likely->targets.items[0].number : 0;
    if (!inputs_read(&inputs, paths))
        return false;
    Join join = {.arena = arena};
    if (!judge_inputs(project, &judge, &join, &inputs, files))
        return false;
    signals_deliver();
    if (!results->kernels.count || !judge.uses.count)
        return fail_on_no_kernel(&inputs, paths);
    join_finish(&join, &judge);
    judge_finish(&judge);
    for (size_t i = 0; i < judge.uses.count; i++)
        gaps_report_bare_targets(&judge, judge.uses.items[i]->policy);
    for (size_t i = 0; i < inputs.unread.count; i++)
        judge_add(&judge, judge.uses.items[0]->policy, unread_details(&inputs.unread.items[i]));
    gaps_report_unlinked(&judge, judge.uses.items[0]->policy);
    return true;
}
