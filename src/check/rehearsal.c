#include "check/rehearsal.h"

void rehearsal_start(Rehearsal *rehearsal, const KernelCheck *check) {
    *rehearsal = (Rehearsal){*check, *check->kernel, .real_results = check->judge->results};
    rehearsal->kernel.launches = (LaunchResults){0};
    rehearsal->kernel.other_launches = (Launches){0};
    rehearsal->check.kernel = &rehearsal->kernel;
    check->judge->results = &rehearsal->results;
}

void rehearsal_end(Rehearsal *rehearsal) {
    rehearsal->check.judge->results = rehearsal->real_results;
}

bool finding_shows_failure(const Finding *finding) {
    return finding->details->kind == FOUND_PROBLEM && cause_is_failure(finding->details->problem.cause);
}
