#include "inputs/saved.h"

#include "check/module_check.h"
#include "inputs/restore.h"
#include "util/text.h"

// Early releases did not record what they read, but it shows wherever they found a launch.
static bool was_read(Arena *arena, const Results *saved, const SourceIndex *sources, const char *input,
                     const char *source) {
    const SourceResult *record = source_index_find(arena, sources, input, source);
    return record ? record->status != READING_SKIPPED : !saved->sources.count && saved->inferred.count;
}

ModulesToJudge saved_modules(Join *join, const Results *saved, const Policy *policy) {
    Arena *arena = join->arena;
    const ModulesToJudge modules = restore_modules(arena, saved, policy);
    if (!join->by_symbol.table)
        return modules;
    const SourceIndex sources = source_index_of(arena, saved);
    for (size_t i = 0; i < modules.count; i++) {
        ModuleToJudge *item = &modules.items[i];
        const Module *module = &item->module;
        const Strings gained = join_into_module(join, item, false);
        if (gained.count && !was_read(arena, saved, &sources, module->input, module->source))
            join_doubt_skipped(arena, item, gained);
    }
    return modules;
}

// Judges only these launches, on the target for which the kernel was saved, and adds them to what it has.
static void judge_joined(Judge *judge, const Policy *policy, Launches launches, KernelResult *kernel) {
    Arena *arena = judge->arena;
    KernelResult bare = *kernel;
    bare.launches.count = bare.other_launches.count = 0;
    // The judge keeps each policy that it has met.
    Policy *one_target = COPY(arena, policy);
    Gpu gpu;
    Error ignored;
    if (!gpu_parse(arena, kernel->target, &gpu, &ignored))
        gpu = gpu_of_arch(arena, (uint32_t)figure_or_zero(kernel->target_arch));
    gpu.name = kernel->target;
    one_target->targets = (Gpus){COPY(arena, &gpu), 1, 1};
    one_target->targets_built = false;
    ModuleToJudge *item = restore_modules(arena, &(Results){.kernels = {&bare, 1, 1}}, one_target).items;
    *map_slot(&item->launches, kernel->symbol) = &launches;
    Results *all = judge->results;
    Results fresh = {0};
    judge->results = &fresh;
    // Only a manifest can make this fail, and there is none.
    judge_module(judge, item);
    judge->results = all;
    if (!fresh.kernels.count || !fresh.kernels.items[0].target)
        return;
    const KernelResult *judged = &fresh.kernels.items[0];
    LaunchResults both = {0};
    Launches others = {0};
    PUSH_ALL(arena, &both, kernel->launches);
    PUSH_ALL(arena, &both, judged->launches);
    PUSH_ALL(arena, &others, kernel->other_launches);
    PUSH_ALL(arena, &others, judged->other_launches);
    kernel->launches = both;
    kernel->other_launches = others;
    kernel->not_launched = !both.count;
    // What was saved has spoken for the kernel itself.
    for (size_t i = 0; i < fresh.findings.count; i++)
        if (fresh.findings.items[i].details->launch)
            PUSH(arena, &all->findings, fresh.findings.items[i]);
}

static bool has_read_launch(const KernelResult *kernel) {
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (!kernel->launches.items[i].launch.loss)
            return true;
    return false;
}

// Takes from the kernel the launches at each line where another file's attributes change one, to be judged
// again.
static Launches take_changed(const Join *join, KernelResult *kernel, Map *outdated) {
    const Definition definition = definition_of_saved(kernel);
    const LaunchResults all = kernel->launches;
    const char *key = results_kernel_key(join->arena, kernel->input, kernel->symbol, kernel->target);
    Launches changed = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Launch *launch = &all.items[i].launch;
        const Launch now = join_attributes(join, definition, &kernel->needs, *launch);
        if (!origins[launch->origin].is_stated && !launches_equal(launch, &now))
            map_add(outdated, place_line_key(join->arena, key, launch->place));
    }
    kernel->launches = (LaunchResults){0};
    for (size_t i = 0; i < all.count; i++) {
        Launch launch = all.items[i].launch;
        launch.symbol = kernel->symbol;
        if (!launch.loss && !origins[launch.origin].is_stated &&
            map_get(outdated, place_line_key(join->arena, key, launch.place)))
            PUSH(join->arena, &changed, join_attributes(join, definition, &kernel->needs, launch));
        else
            PUSH(join->arena, &kernel->launches, all.items[i]);
    }
    return changed;
}

// Gives the keys of the lines that were judged again, and of the kernels that had no launch until now.
static Map join_adopted(Judge *judge, Join *join, const Policy *policy, const Results *saved, size_t first) {
    Arena *arena = judge->arena;
    const SourceIndex sources = source_index_of(arena, saved);
    Map outdated = {.arena = arena};
    for (size_t i = first; i < judge->results->kernels.count; i++) {
        KernelResult *kernel = &judge->results->kernels.items[i];
        if (!kernel->target || kernel->ignored || !map_get(&join->by_symbol, kernel->symbol))
            continue;
        Launches joined = join_launches_of(join, definition_of_saved(kernel), &kernel->needs,
                                           restore_launches(arena, kernel));
        // An entry that was in force stands for the launches of its own file.
        const bool had_launch = has_read_launch(kernel);
        const Launches changed = take_changed(join, kernel, &outdated);
        PUSH_ALL(arena, &joined, changed);
        if (!joined.count)
            continue;
        if (!had_launch && !was_read(arena, saved, &sources, kernel->input, kernel->source))
            PUSH(arena, &joined,
                 join_skipped_launch(arena, kernel->symbol, kernel->source ? kernel->source : kernel->input));
        judge_joined(judge, policy, joined, kernel);
        if (!had_launch && has_read_launch(kernel))
            map_add(&outdated, results_kernel_key(arena, kernel->input, kernel->symbol, kernel->target));
    }
    return outdated;
}

static bool is_outdated(const Map *outdated, const Finding *finding) {
    if (!outdated->table)
        return false;
    Arena *arena = outdated->arena;
    const char *kernel = results_kernel_key(arena, finding->input, finding->symbol, finding->target);
    return map_get(outdated, place_line_key(arena, kernel, finding_own_line(finding))) ||
           (finding->rule == RULE_UNLISTED && map_get(outdated, kernel));
}

// Those of `portability` are taken over whether or not the kernels are judged afresh.
static void adopt_findings(Arena *arena, const Policy *policy, const Map *outdated, const char *target,
                           Findings saved, Findings *all) {
    for (size_t i = 0; i < saved.count; i++) {
        Finding finding = saved.items[i];
        finding.mode = policy->enforcement.mode;
        if (finding.rule != RULE_PORTABILITY && !is_outdated(outdated, &finding) &&
            (!target || string_equals(finding.target, target)))
            PUSH(arena, all, finding);
    }
}

bool saved_adopt(Judge *judge, Join *join, const Policy *policy, const Results *saved, const char *target) {
    Results *results = judge->results;
    const size_t before = results->kernels.count;
    for (size_t i = 0; i < saved->kernels.count; i++)
        if (!target || string_equals(saved->kernels.items[i].target, target))
            PUSH(judge->arena, &results->kernels, saved->kernels.items[i]);
    for (size_t i = before; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        if (kernel->target && (kernel->arch || kernel_verdict(kernel) == VERDICT_UNCHECKED))
            judge_note_code(judge, kernel->target);
    }
    const Map outdated = join->by_symbol.table ? join_adopted(judge, join, policy, saved, before) : (Map){0};
    adopt_findings(judge->arena, policy, &outdated, target, saved->findings, &results->findings);
    adopt_findings(judge->arena, policy, &outdated, target, saved->waived, &results->waived);
    return results->kernels.count > before;
}
