// The main job: run nvcc, judge the device code that it made, and take the output back if that cannot launch.
#include "cli/commands.h"

#include <stdlib.h>

#include "cli/terminal.h"
#include "compile/build.h"
#include "nvcc/run_phase.h"
#include "util/signals.h"

// The build whose outputs are not yet judged. Running out of memory exits, and must not leave them.
static const Build *unjudged;

static void discard_outputs(const Build *build) {
    for (size_t i = 0; build && i < build->outputs.count; i++)
        output_discard(build->arena, &build->outputs.items[i]);
}

static void discard_unjudged(void) {
    discard_outputs(unjudged);
}

// A mistake in a manifest is reported before nvcc starts.
static bool read_manifests(Build *build, bool *is_off) {
    *is_off = true;
    for (size_t i = 0; i < build->outputs.count; i++) {
        const Policy *policy = build_policy_for(build, &build->outputs.items[i]);
        if (!policy)
            return false;
        *is_off &= policy->mode == MODE_OFF;
    }
    return true;
}

static int guard_output(Build *build, const Output *output, Results *all) {
    Results results = {0};
    const bool ok =
        build_judge(build, output, &results) && (signals_received() || build_record(build, output, &results));
    results_add(build->arena, all, &results);
    if (!ok)
        return terminal_trouble(build->arena, &build->error);
    return results_fail(&results) ? STATUS_FINDINGS : STATUS_OK;
}

static int guard_outputs(Build *build, int32_t nvcc_status) {
    Results all = {0};
    int status = STATUS_OK;
    unjudged = build;
    atexit(discard_unjudged);
    for (size_t i = 0; i < build->outputs.count && !signals_received(); i++) {
        const Output *output = &build->outputs.items[i];
        // What nvcc wrote before it failed would be up to date in the next build, so it is judged too.
        if (nvcc_status && !watched_was_written(&output->file))
            build_forget(build, output);
        else
            status = (int)figure_max(status, guard_output(build, output, &all));
    }
    unjudged = NULL;
    if (status != STATUS_OK)
        discard_outputs(build);
    if (build->outputs.count > 1)
        results_sort(build->arena, &all);
    if (!signals_received())
        terminal_findings(build->arena, &all, settings_verbose(&build->settings));
    return nvcc_status ? nvcc_status : status;
}

int command_compile(Arena *arena, Strings words) {
    Build *build = NEW(arena, Build, 1);
    bool is_off = false;
    int32_t status = 0;
    int32_t signal = 0;
    build->arena = arena;
    if (!build_prepare(build, words) || !read_manifests(build, &is_off) ||
        (is_off && !build_hand_over(build)) || !build_run(build, &status, &signal)) {
        for (size_t i = 0; i < build->outputs.count; i++)
            output_backdate(&build->outputs.items[i], &build->invocation);
        status = signals_received() ? 0 : terminal_trouble(arena, &build->error);
    } else if (!signal) {
        status = guard_outputs(build, status);
    }
    if (signal || signals_received())
        discard_outputs(build);
    if (build->inference)
        inference_end(build->inference);
    signals_deliver();
    if (signal)
        signals_die_of(signal);
    if (status == STATUS_OK && build->invocation.run &&
        !run_phase_start(arena, &build->compiler, &build->invocation, &build->error))
        return terminal_trouble(arena, &build->error);
    return status;
}
