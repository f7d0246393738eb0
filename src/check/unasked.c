#include "check/unasked.h"

#include "check/rehearsal.h"

bool launch_is_unasked(const Policy *policy, const Launch *launch) {
    return launch->is_unasked && policy->infer != INFER_ALWAYS && !policy_wants_proofs(policy);
}

// A budget is asked for, whichever launch breaks it.
static bool always_stands(const Finding *finding) {
    return finding_shows_failure(finding) || finding->rule == RULE_NO_IMAGE || finding->rule == RULE_BUDGET;
}

// `standing` is the set of RuleId to leave alone.
static void hush(Judge *judge, size_t first_finding, uint32_t standing) {
    Findings *findings = &judge->results->findings;
    size_t kept = first_finding;
    for (size_t i = first_finding; i < findings->count; i++) {
        Finding finding = findings->items[i];
        const bool stands = always_stands(&finding) || standing >> finding.rule & 1;
        finding.severity = stands ? finding.severity : SEVERITY_WARNING;
        finding.is_advice |= !stands;
        if (stands || !judge->in_compile)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}

void unasked_hush_all(Judge *judge, size_t first_finding) {
    hush(judge, first_finding, 0);
}

void unasked_hush(const KernelCheck *check, size_t first_finding, bool (*judge_kernel)(const KernelCheck *)) {
    const Findings findings = check->judge->results->findings;
    bool has_any = false;
    for (size_t i = first_finding; i < findings.count; i++)
        has_any |= !always_stands(&findings.items[i]);
    Plan plan = *check->plan;
    plan.launches = (Launches){0};
    for (size_t i = 0; has_any && i < check->plan->launches.count; i++)
        if (!launch_is_unasked(check->policy, &check->plan->launches.items[i]))
            PUSH(check->scratch, &plan.launches, check->plan->launches.items[i]);
    if (!has_any || plan.launches.count == check->plan->launches.count)
        return;
    Rehearsal rehearsal;
    uint32_t standing = 0;
    rehearsal_start(&rehearsal, check);
    rehearsal.check.plan = &plan;
    judge_kernel(&rehearsal.check);
    rehearsal_end(&rehearsal);
    for (size_t i = 0; i < rehearsal.results.findings.count; i++)
        standing |= 1U << rehearsal.results.findings.items[i].rule;
    hush(check->judge, first_finding, standing);
}
