#include "results/finding.h"

#include <stdarg.h>

#include "util/text.h"

enum { MAX_QUOTED_WIDTH = 200 };

static Severity severity_of(const Policy *policy, RuleId rule, Weight weight) {
    const Severity set = policy->severities[rule];
    if (set == SEVERITY_OFF || (set != SEVERITY_UNSET && weight != WEIGHT_WARNING))
        return set;
    return weight == WEIGHT_USUAL   ? rules[rule].severity
           : weight == WEIGHT_HEAVY ? SEVERITY_ERROR
                                    : SEVERITY_WARNING;
}

Finding *finding_add(Judge *judge, const Policy *policy, RuleId rule, Weight weight, Topic topic,
                     const char *format, ...) {
    Text message = {.arena = judge->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    Finding finding = {.rule = rule,
                       .severity = severity_of(policy, rule, weight),
                       .mode = policy->mode,
                       .label = topic.label,
                       .place = topic.place,
                       .message = text_string(&message)};
    if (topic.kernel) {
        finding.kernel = topic.kernel->name;
        finding.symbol = topic.kernel->symbol;
        finding.input = topic.kernel->input;
        finding.target = topic.kernel->target;
        if (!finding.place.file)
            finding.place.file = topic.kernel->source ? topic.kernel->source : topic.kernel->input;
    }
    if (finding.severity == SEVERITY_OFF)
        return NEW(judge->arena, Finding, 1);
    PUSH(judge->arena, &judge->results->findings, finding);
    return LAST(&judge->results->findings);
}

void finding_add_fix(Arena *arena, Finding *finding, const char *format, ...) {
    Text fix = {.arena = arena};
    text_add(&fix, finding->fixes.count ? "or " : "");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&fix, format, arguments);
    va_end(arguments);
    PUSH(arena, &finding->fixes, text_string(&fix));
}

bool finding_is_first(Judge *judge, const char *topic) {
    judge->reported.arena = judge->arena;
    return map_add(&judge->reported, topic);
}

const char *finding_quote(Arena *arena, const char *text) {
    return string_shorten(arena, text, MAX_QUOTED_WIDTH);
}
