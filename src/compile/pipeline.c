// One output, from its kernels to its records.
#include "compile/build.h"

#include <stdlib.h>

#include "check/gaps.h"
#include "check/module_check.h"
#include "check/portability.h"
#include "report/wording.h"
#include "results/waivers.h"
#include "util/file.h"
#include "util/path.h"
#include "util/process.h"
#include "util/signals.h"

static Place place_of(Build *build, const Output *output) {
    return (Place){.file = path_for_report(build->arena, output->sources.count ? output->sources.items[0]
                                                                               : output->file.path)};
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
    judge_add(judge, policy,
              (Details){RULE_UNCHECKED,
                        string_equals(parent, "ccache") ? FOUND_BEHIND_CCACHE : FOUND_BEHIND_CACHE,
                        .place = place_of(build, output), .name = parent});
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
        judge_add(judge, code->policy,
                  (Details){RULE_UNCHECKED, code->modules.count ? FOUND_ONLY_LOGGED : FOUND_UNREADABLE_OUTPUT,
                            .place = place_of(build, output), .name = output->file.path,
                            .text = code->problem});
    for (size_t i = 0; i < build->unread.count; i++)
        judge_add(judge, code->policy, unread_details(&build->unread.items[i]));
    // Relocatable PTX alone is linked by the driver, where the guard never sees it.
    if (!has_linkable_code(code))
        gaps_report_unlinked(judge, code->policy);
    gaps_report_targets(judge, code->policy, 0);
    warn_if_cached(build, output, judge, code->policy);
}

static bool judge_modules(Judge *judge, DeviceCode *code) {
    for (size_t i = 0; i < code->modules.count; i++)
        if (code->modules.items[i].policy->enforcement.mode != MODE_OFF &&
            !judge_module(judge, &code->modules.items[i]))
            return false;
    judge_finish(judge);
    return true;
}

static void word_and_sort(Arena *arena, Results *results) {
    wording_apply(arena, results);
    results_sort_kernels(results);
    results_sort_findings(results);
}

bool build_guard_output(Build *build, const Output *output, Results *results) {
    Arena *arena = build->arena;
    const Toolkit toolkit = {arena, build->compiler.nvcc};
    Judge judge = {arena, results, &build->error, .in_compile = true, estimator_run, &toolkit};
    judge.is_for_own_gpu = string_equals(invocation_value(&build->invocation, "-arch"), "native");
    DeviceCode code;
    if (!build_gather(build, output, &code))
        return false;
    build_find_launches(build, output, &judge, &code);
    const bool is_judged = judge_modules(&judge, &code);
    if (is_judged && code.policy->enforcement.mode != MODE_OFF)
        report_gaps(build, output, &code, &judge);
    if (is_judged)
        build_extend_depfiles(build, output, &judge, code.policy);
    waivers_apply(arena, results);
    waivers_report_broken(arena, results, &code.policy->enforcement);
    portability_sum_up(arena, results);
    word_and_sort(arena, results);
    if (!is_judged || signals_received())
        return is_judged;
    build_write_sidecar(build, output, &judge, code.policy);
    word_and_sort(arena, results);
    return build_save(build, output, results);
}
