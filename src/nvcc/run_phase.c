#include "nvcc/run_phase.h"

#include <wordexp.h>

#include "nvcc/dry_run.h"
#include "util/signals.h"

bool run_phase_start(Arena *arena, const Compiler *compiler, const Invocation *invocation, Error *error) {
    Command dry_run = compiler_command(arena, compiler, false);
    dry_run.deadline_seconds = QUESTION_SECONDS;
    PUSH(arena, &dry_run.arguments, "-dryrun");
    invocation_add_words(arena, invocation, "-t", true, &dry_run);
    Text listing = {.arena = arena};
    const bool planned = process_capture(arena, dry_run, &listing, error);
    signals_deliver();
    if (!planned)
        return false;
    // nvcc hands this line to a shell. wordexp expands the user's patterns in it too, and runs nothing.
    const DryRun plan = dry_run_read(arena, text_string(&listing), compiler->environment);
    wordexp_t expansion = {0};
    if (wordexp(plan.last_line, &expansion, WRDE_NOCMD) != 0 || !expansion.we_wordc)
        return FAIL(error, "cannot start '%s' without a shell: drop -run, and start the program yourself",
                    plan.last_line);
    Strings arguments = {0};
    for (size_t i = 0; i < expansion.we_wordc; i++)
        PUSH(arena, &arguments, string_copy(arena, expansion.we_wordv[i]));
    wordfree(&expansion);
    return process_replace(arena, (Command){.arguments = arguments, .environment = plan.environment}, error);
}
