#include "results/finding.h"

static Severity severity_of(const Enforcement *enforcement, const Details *details) {
    const RuleId rule = details->rule;
    const bool is_unconfirmed = rules[rule].stops_launch && details->launch && !details->is_confirmed &&
                                !details->is_required && !origins[details->launch->launch.origin].is_stated;
    const Weight weight =
        is_unconfirmed && details->weight != WEIGHT_WARNING ? WEIGHT_LIGHT : details->weight;
    if (enforcement->is_set[rule] &&
        (enforcement->severities[rule] == SEVERITY_OFF || weight != WEIGHT_WARNING))
        return enforcement->severities[rule];
    return weight == WEIGHT_USUAL   ? rules[rule].severity
           : weight == WEIGHT_HEAVY ? SEVERITY_ERROR
                                    : SEVERITY_WARNING;
}

void finding_add(Arena *arena, Results *results, const Enforcement *enforcement, Details details) {
    const KernelResult *kernel = details.kernel;
    Finding finding = {.rule = details.rule,
                       .severity = severity_of(enforcement, &details),
                       .mode = enforcement->mode,
                       .is_advice = details.weight == WEIGHT_ADVICE && !enforcement->is_set[details.rule],
                       .target = details.gpu ? details.gpu->name : NULL,
                       .place = details.place};
    if (finding.severity == SEVERITY_OFF)
        return;
    if (details.launch) {
        finding.label = details.launch->launch.label;
        finding.place = finding.place.file ? finding.place : details.launch->launch.place;
    }
    if (kernel) {
        finding.kernel = kernel->name;
        finding.symbol = kernel->symbol;
        finding.input = kernel->input;
        finding.target = kernel->target;
        if (!finding.place.file)
            finding.place.file = kernel->source ? kernel->source : kernel->input;
    }
    details.kernel = COPY(arena, details.kernel);
    details.launch = COPY(arena, details.launch);
    details.gpu = COPY(arena, details.gpu);
    finding.details = COPY(arena, &details);
    PUSH(arena, &results->findings, finding);
}
