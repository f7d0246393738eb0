// The main job: run nvcc, judge the device code that it made, and take the output back if that cannot launch.
#include "cli/commands.h"

#include <stdlib.h>

#include "cli/settings.h"
#include "cli/terminal.h"
#include "compile/build.h"
#include "nvcc/run_phase.h"
#include "report/wording.h"
#include "util/file.h"
#include "util/signals.h"
#include "util/spelling.h"

// The build whose outputs are not yet judged. Running out of memory exits, and must not leave them.
static const Build *unjudged;

static void discard_outputs(const Build *build) {
    for (size_t i = 0; build && i < build->outputs.count; i++)
        output_discard(build->arena, &build->outputs.items[i]);
}

static void discard_unjudged(void) {
    discard_outputs(unjudged);
}

// nvcc would say only that it does not know what to do with the word.
static bool refuse_mistyped_command(Build *build) {
    static const char *const commands[] = {"check",         "explain", "init",   "doctor",
                                           "cmake-include", "help",    "version"};
    const char *word = build->words.count ? build->words.items[0] : "-";
    Nearest nearest = {.word = word};
    if (word[0] == '-' || strchr(word, '.') || file_is_listed(word))
        return true;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        nearest_offer(&nearest, commands[i]);
    if (nearest.distance <= 2)
        return FAIL(&build->error, "unknown command '%.80s': did you mean '%s'?", word, nearest.best);
    return FAIL(&build->error, "'%.200s' is not a command, a program or a file: see 'nvcc-guard help'", word);
}

// False if the guard could not do its job, which it has then said.
static bool guard_output(Build *build, const Output *output, Results *all) {
    Results results = {0};
    const bool ok = build_guard_output(build, output, &results);
    results_add(build->arena, all, &results);
    if (!ok)
        terminal_trouble(build->arena, &build->error);
    return ok;
}

static int guard_outputs(Build *build, int32_t nvcc_status, bool is_verbose) {
    Results all = {0};
    bool ok = true;
    unjudged = build;
    atexit(discard_unjudged);
    for (size_t i = 0; i < build->outputs.count && !signals_received(); i++) {
        const Output *output = &build->outputs.items[i];
        // What nvcc wrote before it failed would be up to date in the next build, so it is judged too.
        if (nvcc_status && !watched_was_written(&output->file))
            build_forget(build, output);
        else
            ok &= guard_output(build, output, &all);
    }
    unjudged = NULL;
    const int status = !ok ? STATUS_TROUBLE : results_fail(&all) ? STATUS_FINDINGS : STATUS_OK;
    if (status != STATUS_OK)
        discard_outputs(build);
    for (size_t i = 0; status == STATUS_OK && !signals_received() && i < build->outputs.count; i++)
        output_release(&build->outputs.items[i]);
    results_sort_kernels(&all);
    results_sort_findings(&all);
    if (!signals_received())
        terminal_findings(build->arena, &all, is_verbose);
    return nvcc_status ? nvcc_status : status;
}

static int run_other_program(Build *build) {
    Results results = {0};
    if (build_warn_of_foreign(build, &results)) {
        wording_apply(build->arena, &results);
        terminal_findings(build->arena, &results, false);
        if (results_fail(&results))
            return STATUS_FINDINGS;
        process_replace(build->arena, (Command){.arguments = build->words}, &build->error);
    }
    return terminal_trouble(build->arena, &build->error);
}

int command_compile(Arena *arena, Strings words) {
    Build *build = NEW(arena, Build, 1);
    Settings settings;
    int32_t status = 0;
    int32_t signal = 0;
    build->arena = arena;
    if (!settings_for_compile(arena, words, &settings, &build->words, &build->error))
        return terminal_trouble(arena, &build->error);
    build->project = settings_project(arena, &settings, &build->error);
    build->named_nvcc = settings.values[SET_NVCC];
    build->save_folder = settings.values[SET_SAVE];
    if (!build_take_launcher(build))
        return run_other_program(build);
    if (!refuse_mistyped_command(build) || !build_prepare(build) || !build_run(build, &status, &signal)) {
        for (size_t i = 0; i < build->outputs.count; i++)
            output_backdate(&build->outputs.items[i], &build->invocation);
        status = signals_received() ? 0 : terminal_trouble(arena, &build->error);
    } else if (!signal) {
        status = guard_outputs(build, status, settings_verbose(&settings));
    }
    if (signal || signals_received())
        discard_outputs(build);
    build_clean_up(build);
    signals_deliver();
    if (signal)
        signals_die_of(signal);
    if (status == STATUS_OK && build->invocation.run &&
        !run_phase_start(arena, &build->compiler, &build->invocation, &build->error))
        return terminal_trouble(arena, &build->error);
    return status;
}
