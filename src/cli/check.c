#include "cli/commands.h"

#include "cli/settings.h"
#include "cli/terminal.h"
#include "inputs/inputs.h"
#include "inputs/judge_files.h"
#include "report/wording.h"
#include "results/baseline.h"
#include "results/waivers.h"
#include "util/text.h"

static void make_failures_errors(const Project *project, Results *results) {
    bool is_set[RULE_COUNT] = {0};
    for (size_t i = 0; i < project->policies.count; i++)
        for (RuleId rule = 0; rule < RULE_COUNT; rule++)
            is_set[rule] |= project->policies.items[i]->enforcement.is_set[rule];
    results_make_failures_errors(project->arena, results, is_set);
}

static void apply_waivers(const Project *project, Results *results) {
    const Policy *policy = project->policies.items[0];
    uint32_t idle_rules = (uint32_t)policy->names_targets << RULE_PORTABILITY |
                          (uint32_t)!results->has_baseline << RULE_REGRESSION;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (!rule_is_on(&policy->enforcement, rule))
            idle_rules |= 1U << rule;
    waivers_apply(project->arena, results);
    waivers_report_broken(project->arena, results, &policy->enforcement);
    waivers_report_unused(project->arena, results, &policy->enforcement, idle_rules);
}

static bool check(Project *project, FilesToJudge files, const char *baseline_path, const char *inferred,
                  Results *results) {
    Arena *arena = project->arena;
    Results baseline = {0};
    if (!word_in(inferred, "error warning"))
        return FAIL(project->error, "--inferred takes error or warning, and has '%.80s'", inferred);
    if (baseline_path && !inputs_read_baseline(arena, baseline_path, &baseline, project->error))
        return FAIL_AT(project->error, project->error->place, "cannot use this baseline: %s",
                       project->error->message);
    if (!judge_files(project, files, results))
        return false;
    results_sort_kernels(results);
    if (string_equals(inferred, "error"))
        make_failures_errors(project, results);
    if (baseline_path)
        baseline_compare(arena, results, &project->policies.items[0]->enforcement, &baseline);
    apply_waivers(project, results);
    wording_apply(arena, results);
    results_sort_findings(results);
    return true;
}

int command_check(Arena *arena, Strings words) {
    const char *format_name = "text";
    const char *baseline = NULL;
    const char *inferred = "warning";
    const CommandOption options[] = {
        {"format", &format_name, false}, {"baseline", &baseline, false}, {"inferred", &inferred, false}, {0}};
    Settings settings;
    Strings paths;
    Error error;
    Results results = {0};

    if (!settings_for_command(arena, words, options, &settings, &paths, &error))
        return terminal_trouble(arena, &error);
    Project project = settings_project(arena, &settings, &error);
    const FilesToJudge files = {paths, settings.values[SET_NVCC], .progress = terminal_progress};
    const Format *format = format_find(arena, format_name, &error);
    if (!format || !check(&project, files, baseline, inferred, &results))
        return terminal_trouble(arena, &error);
    const Report report = terminal_report(arena, &results);
    format->write(&report);
    return terminal_finish(arena, results_fail(&results) ? STATUS_FINDINGS : STATUS_OK);
}
