// Launches come from the records of linked objects, and from reading the sources of this command. Each module
// is then handed those of its own kernels.
#include "compile/build.h"

#include "check/coverage.h"
#include "util/file.h"
#include "util/path.h"

// `source` is where the launches were read; NULL for a link's objects.
static void hand_out(Build *build, const char *source, Launches launches, DeviceCode *code) {
    const char *path = source ? path_absolute(build->arena, source) : NULL;
    const LaunchIndex index = launch_index_of(build->arena, launches);
    for (size_t i = 0; launches.count && i < code->modules.count; i++) {
        ModuleToJudge *item = &code->modules.items[i];
        // Static kernels of two sources can share a symbol, except in what nvlink has made.
        if (path && item->module.source_stem && !string_equals(item->module.source_path, path))
            continue;
        item->launches.arena = build->arena;
        const Launches without_kernel = launch_index_find(&index, NULL);
        for (size_t j = 0; j < without_kernel.count; j++)
            launch_index_add(&item->launches, without_kernel.items[j]);
        for (size_t j = 0; j < item->module.images.count; j++) {
            const Kernels kernels = item->module.images.items[j].kernels;
            for (size_t k = 0; k < kernels.count; k++) {
                const Launches own = launch_index_find(&index, kernels.items[k].symbol);
                for (size_t n = 0; n < own.count; n++)
                    launch_index_add(&item->launches, own.items[n]);
            }
        }
    }
}

static bool is_worth_reading(Judge *judge, const char *source, const Policy *policy, DeviceCode *code) {
    if (string_ends_with(source, ".ptx") || policy->infer == INFER_NEVER)
        return false;
    // This also gives kernels to the modules that have only PTX, so that launches can be handed to them.
    bool is_wanted = policy->infer == INFER_ALWAYS;
    for (size_t i = 0; i < code->modules.count; i++) {
        ModuleToJudge *item = &code->modules.items[i];
        if (item->policy->enforcement.mode != MODE_OFF &&
            (!item->module.source_path ||
             string_equals(item->module.source_path, path_absolute(judge->arena, source))))
            is_wanted |= coverage_wants_launches(judge, item);
    }
    return is_wanted;
}

static bool recall_or_read(Build *build, const Output *output, const char *source, Launches *launches,
                           Error *error) {
    const char *key = build_store_key(build, output, source);
    if (key && build_recall_launches(build, key, launches))
        return true;
    if (!inference_read(build->inference, source, launches, error))
        return false;
    if (key)
        build_store_launches(key, *launches);
    return true;
}

static Launches read_source(Build *build, const Output *output, Judge *judge, const char *source,
                            const Policy *policy) {
    Arena *arena = build->arena;
    Launches found = {0};

    Error error;
    if (!recall_or_read(build, output, source, &found, &error)) {
        judge_add(judge, policy,
                  (Details){RULE_UNCHECKED, FOUND_INFERENCE_FAILED, WEIGHT_WARNING,
                            .place.file = path_for_report(arena, source),
                            .text = string_copy(arena, error.message)});
        return (Launches){0};
    }
    for (size_t i = 0; i < found.count; i++)
        found.items[i].place.file = path_for_report(arena, found.items[i].place.file);
    return found;
}

void build_find_launches(Build *build, const Output *output, Judge *judge, DeviceCode *code) {
    const Invocation *invocation = &build->invocation;
    const bool is_finished = invocation->phase == PHASE_DEVICE_LINK || invocation->phase == PHASE_LIBRARY ||
                             invocation->phase == PHASE_LINK;
    Launches of_objects = {0};
    for (size_t i = 0; i < build->sidecars.count; i++)
        PUSH_ALL(build->arena, &of_objects, build->sidecars.items[i].inferred);
    hand_out(build, NULL, of_objects, code);
    for (size_t i = 0; build->inference && i < output->sources.count; i++) {
        const char *source = output->sources.items[i];
        const Policy *policy = project_policy_near(&build->project, source);
        if (!is_worth_reading(judge, source, policy, code))
            continue;
        const Launches launches = read_source(build, output, judge, source, policy);
        hand_out(build, source, launches, code);
        // The device link, or a later check under another manifest, may need those that are not judged now.
        if (invocation->relocatable || !is_finished)
            PUSH_ALL(build->arena, &judge->results->inferred, launches);
    }
}
