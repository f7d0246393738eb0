#include "inputs/judge_files.h"

#include "check/gaps.h"
#include "inputs/estimator.h"
#include "inputs/inputs.h"
#include "inputs/restore.h"
#include "util/file.h"
#include "util/path.h"
#include "util/signals.h"
#include "util/text.h"

static Policy *policy_for(Project *project, const InputFile *file, bool use_manifests) {
    if (!use_manifests || file->manifest_path)
        return project_policy_of(project, use_manifests ? file->manifest_path : NULL);
    return project_policy_near(project, file->path);
}

static bool judge_modules(Judge *judge, Policy *policy, const InputFile *file, Module *modules,
                          size_t count) {
    const size_t first_kernel = judge->results->kernels.count;
    const Toolkit *toolkit = judge->estimator_context;
    for (size_t i = 0; i < count; i++) {
        if (!file->saved && !policy->targets.count && modules[i].images.count &&
            !modules[i].images.items[0].arch.number)
            return FAIL_IN(judge->error, modules[i].input,
                           "this log does not say which architecture it is for: give --targets, such as "
                           "--targets sm_86");
        const bool ok = judge_module(judge, policy, &modules[i]);
        // ptxas runs with signals held back, so that its files are removed.
        if (signals_received())
            signals_deliver();
        if (!ok)
            return false;
        if (toolkit->damage)
            return FAIL_IN(judge->error, file->path, "%s", toolkit->damage);
    }
    gaps_report_targets(judge, policy, first_kernel);
    return true;
}

// Takes over what was saved for this target, or with NULL for all. False if there is no such kernel.
static bool adopt(Judge *judge, const Policy *policy, const Results *saved, const char *target) {
    Results *results = judge->results;
    const size_t before = results->kernels.count;
    for (size_t i = 0; i < saved->kernels.count; i++)
        if (!target || string_equals(saved->kernels.items[i].target, target))
            PUSH(judge->arena, &results->kernels, saved->kernels.items[i]);
    for (size_t i = 0; i < saved->findings.count; i++) {
        Finding finding = saved->findings.items[i];
        finding.mode = policy->mode;
        if (!target || string_equals(finding.target, target))
            PUSH(judge->arena, &results->findings, finding);
    }
    return results->kernels.count > before;
}

static bool judge_saved(Judge *judge, Policy *policy, const InputFile *file, bool afresh) {
    Policy remaining = *policy;
    // With no manifest the saved launches are all that is known, and they hold only for their own targets.
    if (!afresh && !policy->manifest->paths.count) {
        remaining.targets = (Gpus){0};
        remaining.targets_built = false;
        if (policy->targets_built)
            adopt(judge, policy, file->saved, NULL);
        for (size_t i = 0; i < policy->targets.count; i++)
            if (!adopt(judge, policy, file->saved, policy->targets.items[i].name))
                PUSH(judge->arena, &remaining.targets, policy->targets.items[i]);
        if (!remaining.targets.count)
            return true;
        policy = &remaining;
    }
    Modules modules = {0};
    restore_modules(judge->arena, file->saved, &modules);
    return judge_modules(judge, policy, file, modules.items, modules.count);
}

static bool judge_file(Judge *judge, Policy *policy, const Inputs *inputs, const InputFile *file,
                       bool afresh) {
    if (file->saved)
        return judge_saved(judge, policy, file, afresh);
    return judge_modules(judge, policy, file, &inputs->modules.items[file->first_module],
                         file->end_module - file->first_module);
}

static bool fail_on_no_kernel(const Inputs *inputs, Strings paths) {
    const char *path = paths.count == 1 ? paths.items[0] : NULL;
    for (size_t i = 0; i < inputs->modules.count; i++)
        if (module_has(&inputs->modules.items[i], IMAGE_LTO))
            return FAIL_IN(inputs->error, path,
                           "no kernel found: code for link-time optimisation has no figures until the device "
                           "link, so check the linked file");
    return FAIL_IN(inputs->error, path, "no kernel found in %s", path ? "it" : "any of these");
}

bool judge_files(Project *project, Strings paths, bool use_manifests, Results *results) {
    Arena *arena = project->arena;
    Toolkit toolkit = {.arena = arena, .nvcc = project->settings->values[SET_NVCC]};
    Judge judge = {.arena = arena,
                   .results = results,
                   .error = project->error,
                   .estimate = estimator_run,
                   .estimator_context = &toolkit};
    if (!paths.count)
        return FAIL(project->error, "name the files or folders to read: see 'nvcc-guard help'");
    // The first path's manifest is read before the long work, so that a mistake in it is told at once.
    const char *first =
        folder_exists(paths.items[0]) ? path_join(arena, paths.items[0], ".") : paths.items[0];
    const Policy *likely = policy_for(project, &(InputFile){.path = first}, use_manifests);
    Inputs inputs = {.arena = arena, .error = project->error};
    if (!likely)
        return false;
    inputs.assumed_arch = likely->targets.count == 1 ? likely->targets.items[0].number : 0;
    if (!inputs_read(&inputs, paths))
        return false;
    Map used = {.arena = arena};
    LIST(Policy *) policies = {0};
    for (size_t i = 0; i < inputs.files.count; i++) {
        Policy *policy = policy_for(project, &inputs.files.items[i], use_manifests);
        if (!policy || !judge_file(&judge, policy, &inputs, &inputs.files.items[i], !use_manifests))
            return false;
        if (map_add(&used, policy->manifest->paths.count ? policy->manifest->paths.items[0] : ""))
            PUSH(arena, &policies, policy);
    }
    signals_deliver();
    if (!results->kernels.count || !policies.count)
        return fail_on_no_kernel(&inputs, paths);
    for (size_t i = 0; i < policies.count; i++)
        judge_finish(&judge, policies.items[i]);
    gaps_report_unlinked(&judge, policies.items[0]);
    return true;
}
