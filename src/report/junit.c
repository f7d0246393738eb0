// JUnit XML. A case is a kernel on a target, so it keeps its name as it goes from failing to passing.
#include "report/annotation.h"
#include "report/markup.h"
#include "report/outcome_wording.h"
#include "report/overview.h"
#include "report/report.h"
#include "results/waivers.h"
#include "util/map.h"
#include "util/text.h"

// GitLab takes 30 MB in a file. A case takes its escaped text, and this much markup.
enum { MAX_CASES_BYTES = 29 * 1000 * 1000, MARKUP_BYTES = 250, MAX_CASE_TEXT_BYTES = 64 * 1024 };

typedef struct {
    const char *group;
    const char *name;
    bool has_launches;
    Verdict verdict;
    Outcome outcome;
    const char *outcome_words; // NULL if it is proved, or no launch is known
    const char *waived;        // why it is no failure, or NULL
    const Finding *first_failure;
    Text failures;
    Text warnings;
    bool is_kept;
} Case;

typedef struct {
    Arena *arena;
    LIST(Case *) cases;
    Map by_kernel;
    Map names;
    WaivedKernels waived;
} Suite;

// Services show one of two cases that share a name.
static Case *add_case(Suite *suite, const char *group, const char *name) {
    Arena *arena = suite->arena;
    name = string_printable(arena, name);
    size_t *uses = MAP_OBTAIN(&suite->names, name, size_t);
    Case *added = NEW(arena, Case, 1);
    *added = (Case){.group = string_printable(arena, group),
                    .name = ++*uses == 1 ? name : string_printf(arena, "%s #%zu", name, *uses),
                    .failures = {.arena = arena},
                    .warnings = {.arena = arena}};
    PUSH(arena, &suite->cases, added);
    return added;
}

static void add_kernel(Suite *suite, const KernelResult *kernel) {
    const char *key = results_kernel_key(suite->arena, kernel->input, kernel->symbol, kernel->target);
    Case *own = map_get(&suite->by_kernel, key);
    if (!own) {
        own = add_case(suite, kernel->source ? kernel->source : kernel->input,
                       string_printf(suite->arena, "%s on %s", kernel->name, kernel->target));
        *map_slot(&suite->by_kernel, key) = own;
    }
    const Outcome outcome = kernel_outcome(kernel);
    if (outcome >= own->outcome) {
        own->outcome = outcome;
        own->outcome_words = outcome == OUTCOME_PROVED ? NULL : wording_of_outcome(suite->arena, kernel);
    }
    const char *reason = kernel_is_waived(&suite->waived, kernel);
    own->waived = reason ? string_printf(suite->arena, "waived: %s", string_quotable(suite->arena, reason))
                         : own->waived;
    own->has_launches |= kernel->launches.count > 0;
    own->verdict = verdict_worse(own->verdict, kernel_verdict(kernel));
}

static void add_finding(Suite *suite, const Finding *finding) {
    Arena *arena = suite->arena;
    Case *own = map_get(&suite->by_kernel,
                        results_kernel_key(arena, finding->input, finding->symbol, finding->target));
    if (!own)
        own = add_case(suite, annotation_path(finding), annotation_headline(arena, finding));
    const bool fails = !finding->waiver_reason && finding_fails(finding);
    if (fails && !own->first_failure)
        own->first_failure = finding;
    Text *text = fails ? &own->failures : &own->warnings;
    if (text->length < MAX_CASE_TEXT_BYTES)
        text_add_item(text, "\n\n",
                      string_printf(arena, "%s:%u: %s [%s]: %s",
                                    string_printable(arena, annotation_path(finding)),
                                    (unsigned)annotation_line(finding),
                                    finding->waiver_reason
                                        ? string_printf(arena, "waived (%s)",
                                                        string_quotable(arena, finding->waiver_reason))
                                        : severity_names[overview_severity(finding)],
                                    rules[finding->rule].name, annotation_text(arena, finding)));
}

// Why a case that does not fail is no pass either; NULL if it passes or fails.
static const char *reason_to_skip(const Case *test) {
    if (test->first_failure)
        return NULL;
    if (test->outcome_words && test->outcome == OUTCOME_NOT_LAUNCHED)
        return test->outcome_words;
    if (!test->has_launches)
        return test->warnings.length ? "a warning, and no launch to check" : "no launch is known";
    if (test->verdict == VERDICT_FAILS)
        return test->waived ? test->waived : "a launch cannot run, but the settings let it pass";
    if (test->verdict == VERDICT_FITS)
        return NULL;
    return test->outcome == OUTCOME_CEILING ? test->outcome_words : "a launch could not be checked";
}

// A case that passes with its grid open says how far it fits.
static const char *output_of(Arena *arena, const Case *test) {
    const char *warnings = text_string(&test->warnings);
    if (!test->outcome_words || (test->outcome != OUTCOME_CEILING && test->outcome != OUTCOME_UNCHECKED))
        return warnings;
    return string_printf(arena, "%s%s%s", test->outcome_words, *warnings ? "\n\n" : "", warnings);
}

static const char *xml(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    markup_add_text(&text, string);
    return text_string(&text);
}

static void write_case(const Report *report, const Case *test) {
    Arena *arena = report->arena;
    fprintf(report->out, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\">\n", xml(arena, test->group),
            xml(arena, test->name));
    if (test->first_failure) {
        // Some services show only the message, and others only the body.
        const char *text = xml(arena, text_string(&test->failures));
        fprintf(report->out, "      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
                rules[test->first_failure->rule].name, text, text);
    }
    const char *reason = reason_to_skip(test);
    if (reason)
        fprintf(report->out, "      <skipped message=\"%s\"/>\n", xml(arena, reason));
    const char *output = output_of(arena, test);
    if (*output)
        fprintf(report->out, "      <system-out>%s</system-out>\n", xml(arena, output));
    fputs("    </testcase>\n", report->out);
}

static size_t size_of(const Case *test) {
    Arena *scratch = arena_new();
    const size_t size = MARKUP_BYTES + strlen(xml(scratch, test->group)) + strlen(xml(scratch, test->name)) +
                        2 * strlen(xml(scratch, text_string(&test->failures))) +
                        strlen(xml(scratch, output_of(scratch, test))) +
                        (test->outcome_words ? strlen(xml(scratch, test->outcome_words)) : 0);
    arena_free(scratch);
    return size;
}

// Failures have the first claim on the room, and a last case says how many others are left out.
static void fit_in_limit(Suite *suite) {
    size_t size = 0;
    size_t kept = 0;
    for (int32_t wants_failure = 1; wants_failure >= 0; wants_failure--)
        for (size_t i = 0; i < suite->cases.count && size <= MAX_CASES_BYTES; i++) {
            Case *test = suite->cases.items[i];
            if ((test->first_failure != NULL) == wants_failure)
                test->is_kept = (size += size_of(test)) <= MAX_CASES_BYTES;
        }
    for (size_t i = 0; i < suite->cases.count; i++)
        if (suite->cases.items[i]->is_kept)
            suite->cases.items[kept++] = suite->cases.items[i];
    const size_t left_out = suite->cases.count - kept;
    suite->cases.count = kept;
    if (left_out)
        text_add(&add_case(suite, "nvcc-guard",
                           string_printf(suite->arena, "%zu more cases are left out", left_out))
                      ->warnings,
                 "--format json has them all");
}

void report_junit(const Report *report) {
    Arena *arena = report->arena;
    const Results *results = report->results;
    Suite suite = {.arena = arena,
                   .by_kernel = {.arena = arena},
                   .names = {.arena = arena},
                   waived_kernels_of(arena, results)};
    for (size_t i = 0; i < results->kernels.count; i++)
        if (results->kernels.items[i].target && !results->kernels.items[i].ignored)
            add_kernel(&suite, &results->kernels.items[i]);
    for (size_t i = 0; i < results->findings.count + results->waived.count; i++)
        add_finding(&suite, annotation_finding_at(results, i));

    fit_in_limit(&suite);
    size_t failures = 0;
    size_t skipped = 0;
    for (size_t i = 0; i < suite.cases.count; i++) {
        failures += suite.cases.items[i]->first_failure != NULL;
        skipped += reason_to_skip(suite.cases.items[i]) != NULL;
    }
    const char *totals =
        string_printf(arena, "name=\"nvcc-guard\" tests=\"%zu\" failures=\"%zu\" errors=\"0\"",
                      suite.cases.count, failures);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", report->out);
    fprintf(report->out, "<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n", totals, totals, skipped);
    for (size_t i = 0; i < suite.cases.count; i++)
        write_case(report, suite.cases.items[i]);
    fputs("  </testsuite>\n</testsuites>\n", report->out);
}
