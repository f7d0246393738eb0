#include "compile/build.h"

#include <stdlib.h>

#include "check/gaps.h"
#include "results/finding.h"
#include "util/file.h"
#include "util/path.h"
#include "util/process.h"

static Topic topic_of(Build *build, const Output *output) {
    return (Topic){.place.file = path_for_report(
                       build->arena, output->sources.count ? output->sources.items[0] : output->file.path)};
}

// Judges every piece, and says of each source whether its launches are worth reading.
static bool judge_modules(Judge *judge, const Output *output, DeviceCode *code, bool *wanted) {
    for (size_t i = 0; i < code->modules.count; i++) {
        ModuleToJudge *piece = &code->modules.items[i];
        judge->wants_inference = false;
        if (piece->policy->mode != MODE_OFF && !judge_module(judge, piece->policy, &piece->module))
            return false;
        for (size_t j = 0; judge->wants_inference && j < output->sources.count; j++)
            wanted[j] |= !piece->module.source_path ||
                         file_is_same(piece->module.source_path, output->sources.items[j]);
    }
    return true;
}

// Gives each piece the launches of its own kernels. `source` is where they were read; NULL for a link's
// objects.
static void hand_out(Build *build, const char *source, SourceLaunches launches, DeviceCode *code) {
    Arena *arena = build->arena;
    const char *path = source ? path_absolute(arena, source) : NULL;
    Map by_symbol = {.arena = arena};
    for (size_t i = 0; i < launches.count; i++) {
        SourceLaunches *same = MAP_OBTAIN(&by_symbol, launches.items[i].symbol, SourceLaunches);
        // A launch in a header is read once for each source that includes it.
        bool is_repeat = false;
        for (size_t j = 0; !is_repeat && j < same->count; j++)
            is_repeat = source_launch_equals(&same->items[j], &launches.items[i]);
        if (!is_repeat)
            PUSH(arena, same, launches.items[i]);
    }
    for (size_t i = 0; launches.count && i < code->modules.count; i++) {
        Module *module = &code->modules.items[i].module;
        Map served = {.arena = arena};
        // Static kernels of two sources can share a symbol, except in what nvlink has made.
        if (path && module->source_stem && !string_equals(module->source_path, path))
            continue;
        for (const Image *image = module->images.items; image < module->images.items + module->images.count;
             image++) {
            for (size_t j = 0; j < image->kernels.count; j++) {
                const SourceLaunches *own = map_get(&by_symbol, image->kernels.items[j].symbol);
                const size_t count = own && map_add(&served, image->kernels.items[j].symbol) ? own->count : 0;
                for (size_t k = 0; k < count; k++)
                    PUSH(arena, &module->inferred, own->items[k]);
            }
        }
    }
}

static SourceLaunches launches_of_objects(Build *build) {
    SourceLaunches all = {0};
    for (size_t i = 0; i < build->sidecars.count; i++)
        for (size_t j = 0; j < build->sidecars.items[i].inferred.count; j++)
            PUSH(build->arena, &all, build->sidecars.items[i].inferred.items[j]);
    return all;
}

static void infer_source(Build *build, const char *source, const Policy *policy, DeviceCode *code,
                         Judge *judge) {
    SourceLaunches launches = {0};
    Error error;
    if (!inference_read(build->inference, source, &launches, &error)) {
        finding_add(judge, policy, RULE_UNCHECKED, WEIGHT_WARNING,
                    (Topic){.place.file = path_for_report(build->arena, source)},
                    "the launches in this file could not be read: %s",
                    string_printable(build->arena, error.message));
        return;
    }
    SourceLaunches named = {0};
    for (size_t i = 0; i < launches.count; i++) {
        SourceLaunch launch = launches.items[i];
        if (!launch.symbol)
            continue;
        launch.place.file = path_for_report(build->arena, launch.place.file);
        PUSH(build->arena, &named, launch);
        // The device link, or a later check under another manifest, may need those that are not judged now.
        if (build->invocation.relocatable || build->invocation.phase < PHASE_DEVICE_LINK)
            PUSH(build->arena, &judge->results->inferred, launch);
    }
    hand_out(build, source, named, code);
}

// True if any source was read.
static bool infer(Build *build, const Output *output, DeviceCode *code, const bool *wanted, Judge *judge) {
    bool has_read = false;
    for (size_t i = 0; build->inference && i < output->sources.count; i++) {
        const char *source = output->sources.items[i];
        const Policy *policy = project_policy_near(&build->project, source);
        if (string_ends_with(source, ".ptx") || policy->infer == INFER_NEVER ||
            (policy->infer == INFER_AUTO && !wanted[i]))
            continue;
        if (!has_read)
            *judge->results = (Results){0};
        has_read = true;
        infer_source(build, source, policy, code, judge);
    }
    return has_read;
}

static void warn_if_cached(Build *build, const Output *output, Judge *judge, const Policy *policy) {
    const char *parent = process_parent_name(build->arena);
    const char *hashed = getenv("CCACHE_EXTRAFILES");
    if (!program_is_cache(parent) || !output->sources.count)
        return;
    const Strings extra =
        string_split(build->arena, hashed && string_equals(parent, "ccache") ? hashed : "", ":");
    const Strings *paths = &policy->manifest->paths;
    size_t covered = 0;
    for (size_t i = 0; i < paths->count; i++)
        for (size_t j = 0; j < extra.count && covered == i; j++)
            covered += file_is_same(paths->items[i], extra.items[j]);
    if (paths->count && covered == paths->count)
        return;
    Finding *finding = finding_add(
        judge, policy, RULE_UNCHECKED, WEIGHT_USUAL, topic_of(build, output),
        "%s runs in front of nvcc-guard: after an edit of the manifest, a cache hit passes unchecked",
        parent);
    finding_add_fix(build->arena, finding, "put the guard first: 'nvcc-guard %s nvcc'", parent);
    if (string_equals(parent, "ccache"))
        finding_add_fix(build->arena, finding, "name the manifest in CCACHE_EXTRAFILES");
}

static bool has_linkable_code(const DeviceCode *code) {
    for (size_t i = 0; i < code->modules.count; i++)
        if (module_has(&code->modules.items[i].module, IMAGE_CUBIN) ||
            module_has(&code->modules.items[i].module, IMAGE_LTO))
            return true;
    return false;
}

static void report_gaps(Build *build, const Output *output, const DeviceCode *code, Judge *judge) {
    if (code->problem)
        finding_add(judge, code->policy, RULE_UNCHECKED, WEIGHT_USUAL, topic_of(build, output),
                    "the device code in %s could not be read: %s\n%s",
                    finding_quote(build->arena, output->file.path),
                    string_printable(build->arena, code->problem),
                    code->modules.count
                        ? "its figures come from ptxas's text, which cannot show launch bounds or clusters"
                        : "its kernels are unchecked");
    // Relocatable PTX alone is linked by the driver, where the guard never sees it.
    if (!has_linkable_code(code))
        gaps_report_unlinked(judge, code->policy);
    gaps_report_targets(judge, code->policy, 0);
    warn_if_cached(build, output, judge, code->policy);
}

bool build_judge(Build *build, const Output *output, Results *results) {
    Arena *arena = build->arena;
    DeviceCode code;
    Toolkit toolkit = {.arena = arena, .nvcc = build->compiler.nvcc};
    const Judge blank = {.arena = arena,
                         .results = results,
                         .error = &build->error,
                         .in_compile = true,
                         .estimate = estimator_run,
                         .estimator_context = &toolkit};
    Judge judge = blank;
    bool *wanted = NEW(arena, bool, output->sources.count);
    if (!build_gather(build, output, &code))
        return false;
    hand_out(build, NULL, launches_of_objects(build), &code);
    for (size_t i = 0; i < build->project.policies.count; i++)
        policy_forget(build->project.policies.items[i]);
    // Risk shows only in the figures, so a file whose launches are then read is judged twice.
    if (!judge_modules(&judge, output, &code, wanted))
        return false;
    if (infer(build, output, &code, wanted, &judge)) {
        judge = blank;
        if (!judge_modules(&judge, output, &code, wanted))
            return false;
    }
    for (size_t i = 0; i < build->project.policies.count; i++)
        judge_finish(&judge, build->project.policies.items[i]);
    if (code.policy->mode != MODE_OFF)
        report_gaps(build, output, &code, &judge);
    build_extend_depfiles(build, output, &judge, code.policy);
    results->manifest_path =
        code.policy->manifest->paths.count ? code.policy->manifest->paths.items[0] : NULL;
    results->source_path = output->sources.count == 1 ? path_absolute(arena, output->sources.items[0]) : NULL;
    results_sort(arena, results);
    return true;
}
