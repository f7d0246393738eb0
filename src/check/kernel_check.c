#include "check/kernel_check.h"

#include "util/text.h"

bool kernel_check_can_judge(const KernelCheck *check) {
    return check->choice->gpu.arch && check->kernel->needs.registers != UNKNOWN && !check->kernel->lto;
}

bool kernel_check_blame(const KernelCheck *check) {
    Error *error = check->judge->error;
    return FAIL_AT(error, error->place, "%s, for '%s'", error->message,
                   string_quotable(check->scratch, check->kernel->name));
}

void kernel_check_add(const KernelCheck *check, Details details) {
    details.kernel = check->kernel;
    details.gpu = &check->choice->gpu;
    details.is_required = check->policy->coverage == COVERAGE_COMPLETE;
    judge_add(check->judge, check->policy, details);
}
