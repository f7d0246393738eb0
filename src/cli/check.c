#include "cli/commands.h"

#include <pthread.h>

#include "cli/terminal.h"
#include "inputs/inputs.h"
#include "inputs/judge_files.h"
#include "results/baseline.h"

// A large baseline takes as long to parse as the rest takes to judge, so it is read meanwhile.
typedef struct {
    Arena *arena;
    const char *path;
    Results results;
    Error error;
    bool ok;
} Baseline;

static void *read_baseline(void *baseline_pointer) {
    Baseline *baseline = baseline_pointer;
    baseline->ok =
        inputs_read_baseline(baseline->arena, baseline->path, &baseline->results, &baseline->error);
    return NULL;
}

static bool check(Project *project, Strings paths, Baseline *baseline, Results *results) {
    pthread_t thread;
    const bool is_threaded = baseline->path && pthread_create(&thread, NULL, read_baseline, baseline) == 0;
    const bool ok = judge_files(project, paths, true, results);
    results_sort(project->arena, results);
    if (is_threaded)
        pthread_join(thread, NULL);
    else if (baseline->path)
        read_baseline(baseline);
    if (!ok || !baseline->path)
        return ok;
    if (!baseline->ok)
        return FAIL_AT(project->error, baseline->error.place, "cannot use this baseline: %s",
                       baseline->error.message);
    baseline_compare(&(Judge){.arena = project->arena, .results = results}, project->policies.items[0],
                     &baseline->results);
    results_sort_findings(project->arena, results);
    return true;
}

int command_check(Arena *arena, Strings words) {
    const char *format_name = "text";
    Baseline baseline = {.arena = arena_child(arena)};
    const CommandOption options[] = {
        {"format", &format_name, false}, {"baseline", &baseline.path, false}, {0}};
    Settings settings;
    Strings paths;
    Error error;
    Results results = {0};
    Project project = {.arena = arena, .settings = &settings, .error = &error};
    if (!settings_for_command(arena, words, options, &settings, &paths, &error))
        return terminal_trouble(arena, &error);
    const Format *format = format_find(arena, format_name, &error);
    if (!format || !check(&project, paths, &baseline, &results))
        return terminal_trouble(arena, &error);
    const Report report = terminal_report(arena, &results);
    format->write(&report);
    return terminal_finish(arena, results_fail(&results) ? STATUS_FINDINGS : STATUS_OK);
}
