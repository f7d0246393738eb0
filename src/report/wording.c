#include "report/wording.h"

#include <assert.h>
#include <inttypes.h>

#include "kernel/name.h"
#include "report/edge_wording.h"
#include "report/entry_wording.h"
#include "report/formula_wording.h"
#include "report/launch_wording.h"
#include "report/loss_wording.h"
#include "report/outcome_wording.h"
#include "report/phrases.h"
#include "report/stated_wording.h"
#include "report/trail_wording.h"
#include "util/text.h"

#define SAY(...) string_printf(arena, __VA_ARGS__)
#define TYPED(number) SAY("%" PRId64, (int64_t)(number))
#define QUOTE(text) string_quotable(arena, text)
#define SLOT(slot, words)                                                                                    \
    if (string_equals(name, slot))                                                                           \
    return words

static const struct {
    const char *unit;
    const char *why_unknown;
} budgets[BUDGET_COUNT] = {
    [BUDGET_REGISTERS] = {"registers", "its registers are unknown"},
    [BUDGET_STATIC_SMEM] = {"bytes of static shared memory", "its shared memory is unknown"},
    [BUDGET_STACK] = {"bytes of stack", "its stack is unknown, as it is with recursion"},
    [BUDGET_SPILL_BYTES] =
        {"bytes of spills",
         "only ptxas's text gives spills, so check the results that a build saved with NVCC_GUARD_SAVE"},
};

static const char *const resources[LIMIT_KIND_COUNT] = {[LIMIT_THREADS] = "registers",
                                                        [LIMIT_SHARED_MEMORY] = "bytes of shared memory",
                                                        [LIMIT_STACK] = "bytes of stack",
                                                        [LIMIT_PARAMETERS] = "bytes of parameters",
                                                        [LIMIT_COOPERATIVE] = "resident blocks"};

static Attempt attempt_of(const Details *details) {
    return (Attempt){details->gpu, details->kernel->needs, details->launch->launch.config};
}

static const char *shifts_text(Arena *arena, Shifts shifts, bool only_worse) {
    Text text = {.arena = arena};
    for (const Shift *shift = shifts.items; shifts.count--; shift++)
        if (shift->is_worse || !only_worse)
            text_add_item(&text, ", ",
                          shift->words
                              ? shift->words
                              : SAY("%s%s %" PRId64 " -> %" PRId64, shift->figure,
                                    shift->launch
                                        ? SAY(" (block %s)", dim3_text(arena, shift->launch->config.block))
                                        : "",
                                    shift->before, shift->after));
    return text_string(&text);
}

// "RTX 3090 (sm_86), RTX 4090 (sm_89) or RTX 5090 (sm_120)".
static const char *gpus_text(Arena *arena, const Details *details) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < details->gpus.count; i++)
        text_add_item(&text, i + 1 < details->gpus.count ? ", " : " or ",
                      SAY("%s (%s)", details->gpus.items[i], details->fails_on.items[i]));
    return text_string(&text);
}

// The launch that a finding's line is of, or NULL.
static const Launch *launch_at(const Details *details, Place place) {
    const KernelResult *kernel = details->kernel;
    const LaunchResult *result = details->launch                    ? details->launch
                                 : kernel && kernel->launches.count ? kernel->launches.items
                                                                    : NULL;
    return result && places_share_line(result->launch.place, place) ? &result->launch : NULL;
}

static bool is_in_library(const Details *details) {
    return details->launch && details->launch->launch.in_library;
}

static const char *fill_from_launch(Arena *arena, const char *name, const Details *details) {
    const LaunchResult *result = details->launch;
    const Launch *other = details->other_launch;
    const Attempt attempt = attempt_of(details);
    SLOT("label", result->launch.label ? SAY(" (%s)", QUOTE(result->launch.label)) : "");
    SLOT("outcome", cause_is_failure(details->problem.cause) ? "cannot launch"
                    : rules[details->rule].stops_launch      ? "may not launch"
                                                             : "is unchecked");
    SLOT("cause", cause_words[details->problem.cause].reason);
    SLOT("arithmetic", details->at_witness ? wording_of_failure(arena, details)
                                           : wording_of_problem(arena, &attempt, details->problem));
    SLOT("witness", details->at_witness ? wording_of_witness(arena, &result->witness) : "");
    SLOT("ceiling", wording_of_ceiling(arena, *details->ceiling));
    SLOT("ceiling_rule", SAY("past that it breaks the rule %s", rules[details->ceiling->rule].name));
    SLOT("floor", wording_of_floor(arena, *details->floor));
    SLOT("floor_rule", SAY("below that the %s is empty, which breaks the rule %s",
                           figure_group_names[figure_group_of_rule(details->floor->rule)],
                           rules[details->floor->rule].name));
    SLOT("unproved", wording_of_unproved(arena, result));
    SLOT("add_entry", wording_of_entry(arena, details->kernel, result));
    SLOT("cure", result->why.count ? wording_of_cure(result->why.items[0].loss->reason) : "");
    SLOT("block", dim3_text(arena, attempt.config.block));
    SLOT("hold_registers",
         attempt.needs.caps_registers || is_in_library(details)
             ? ""
             : SAY("hold its registers within the limit with __launch_bounds__(%" PRId64 ")",
                   dim3_volume(attempt.config.block)));
    SLOT("resident", SAY("%" PRId64 " block%s", result->blocks_per_sm, plural(result->blocks_per_sm)));
    SLOT("occupancy", wording_of_fraction(arena, result->occupancy));
    SLOT("whole_occupancy", TYPED(result->occupancy * 100));
    SLOT("other_place", wording_of_place(arena, other->place));
    SLOT("other_block", dim3_text(arena, other->config.block));
    return NULL;
}

static const char *fill_from_kernel(Arena *arena, const char *name, const Details *details) {
    const KernelResult *kernel = details->kernel;
    SLOT("kernel", details->short_name);
    SLOT("gpus", gpus_text(arena, details));
    SLOT("target", gpu_title(arena, &(Gpu){kernel->target, .number = (uint32_t)kernel->target_arch}));
    SLOT("target_name", QUOTE(kernel->target));
    SLOT("lack", kernel->launches.count ? "the block is not known" : "no launch is known");
    SLOT("open_block", wording_of_open_block(arena, details->launch));
    SLOT("bind", wording_of_unbound(arena, details->launch));
    SLOT("give_bounds", is_in_library(details)         ? ""
                        : kernel->needs.caps_registers ? "replace its register cap with __launch_bounds__"
                                                       : "give it __launch_bounds__");
    SLOT("registers", TYPED(kernel->needs.registers));
    SLOT("max_threads", TYPED(kernel->max_threads));
    return details->launch ? fill_from_launch(arena, name, details) : NULL;
}

static const char *fill(Arena *arena, const char *name, const Details *details) {
    const char *words = details->kernel ? fill_from_kernel(arena, name, details) : NULL;
    if (words)
        return words;
    SLOT("target", gpu_title(arena, details->gpu));
    SLOT("arch", TYPED(details->gpu->number));
    SLOT("unknown_kernel_risk", wording_of_unknown_kernel(arena, details));
    SLOT("name", QUOTE(details->name));
    SLOT("symbol",
         short_name(&(ShortNames){.arena = arena}, name_demangle(arena, details->name), QUOTED_WIDTH));
    SLOT("loss", wording_of_loss(arena, details->loss, 0, details->place));
    SLOT("hidden", wording_of_hidden(arena, details->hidden));
    SLOT("hidden_kind", details->hidden->ceiling ? "ceiling" : "failure");
    SLOT("accept", details->is_required ? "accept such launches with 'rules: {unchecked: warning}'" : "");
    SLOT("text", string_printable(arena, details->text));
    SLOT("asked", number_grouped(arena, details->problem.asked));
    SLOT("limit", number_grouped(arena, details->problem.limit));
    SLOT("typed_asked", TYPED(details->problem.asked));
    SLOT("typed_limit", TYPED(details->problem.limit));
    SLOT("comfortable", TYPED(details->comfortable));
    SLOT("fraction", wording_of_fraction(arena, details->fraction));
    SLOT("resource", resources[details->limit_kind]);
    SLOT("key", budget_keys[details->budget]);
    SLOT("unit", budgets[details->budget].unit);
    SLOT("why_unknown", budgets[details->budget].why_unknown);
    SLOT("built", strings_join(arena, details->built_for, ", "));
    SLOT("shifts", shifts_text(arena, details->shifts, false));
    SLOT("worse", shifts_text(arena, details->shifts, true));
    SLOT("entry", QUOTE(details->entry->name.typed));
    SLOT("in_file", details->entry->file ? SAY(" in '%s'", QUOTE(details->entry->file)) : "");
    SLOT("init_options", details->has_manifest ? " --output - PATH" : "");
    SLOT("here", details->in_compile ? " here" : "");
    assert(string_equals(name, "nearest"));
    return details->name ? SAY(": the nearest is '%s'", QUOTE(details->name)) : "";
}

static const char *expand(Arena *arena, const char *phrase, const Details *details) {
    Text text = {.arena = arena};
    for (const char *slot; (slot = strchr(phrase, '{')); phrase = strchr(slot, '}') + 1) {
        text_add_bytes(&text, phrase, (size_t)(slot - phrase));
        text_add(&text, fill(arena, string_slice(arena, slot + 1, word_length(slot + 1)), details));
    }
    text_add(&text, phrase);
    return text_string(&text);
}

static void add_fix(Arena *arena, Wording *wording, const char *fix) {
    if (*fix)
        PUSH(arena, &wording->fixes, wording->fixes.count ? SAY("or %s", fix) : fix);
}

static void word_problem(Arena *arena, const Details *details, Wording *wording) {
    const Cause cause = details->problem.cause;
    const CauseWords *words = &cause_words[cause];
    const OriginTraits *origin = &origins[details->launch->launch.origin];
    if (words->cuda_error && rules[details->rule].stops_launch)
        PUSH(arena, &wording->notes,
             SAY("the launch %s return \"%s\" (%s)", cause_is_failure(cause) ? "would" : "could",
                 words->cuda_text, words->cuda_error));
    const char *choice = wording_of_choice(arena, &details->launch->witness);
    if (*choice)
        PUSH(arena, &wording->notes, choice);
    if (origin->note)
        PUSH(arena, &wording->notes,
             details->is_confirmed
                 ? "this launch was read from the source, with the inputs that the manifest states"
                 : origin->note);
    if (origin->note && details->is_required && !details->is_confirmed)
        PUSH(arena, &wording->notes, "the manifest has 'coverage: complete'");
    if (cause == DOUBT_SMS_UNKNOWN || cause == DOUBT_MEMORY_UNKNOWN)
        add_fix(arena, wording, SAY("name a GPU as the target, or %s", origin->how_to_give_sms));
}

static void word_portability(Arena *arena, const Details *details, Wording *wording) {
    if (details->more_launches)
        PUSH(arena, &wording->notes,
             SAY("%s more of this compile's launches would fail on such GPUs too",
                 number_grouped(arena, details->more_launches)));
    add_fix(arena, wording,
            SAY("name the GPUs that the program is for, as in NVCC_GUARD_TARGETS=%s or 'targets: [%s]' in "
                "nvcc-guard.yaml",
                details->name, details->name));
}

static void word_trail(Arena *arena, const Details *details, const Launch *launch, Strings *notes) {
    const Strings callers = wording_of_callers(arena, launch);
    const uint32_t groups = details->ceiling      ? 1U << figure_group_of_rule(details->ceiling->rule)
                            : details->at_witness ? 1U << figure_group_of_rule(details->rule)
                                                  : 0;
    const Strings caps = wording_of_caps(arena, launch, details->kind == FOUND_NOT_PORTABLE ? 0 : groups);
    PUSH_ALL(arena, notes, caps);
    PUSH_ALL(arena, notes, callers);
}

static void word_basis(Arena *arena, const KernelResult *kernel, Strings *notes) {
    if (kernel->basis == BASIS_ESTIMATE)
        PUSH(arena, notes,
             SAY("this is an estimate: the driver will compile the %s PTX, and these figures are the "
                 "toolkit's ptxas's",
                 kernel->arch));
    else if (kernel->basis == BASIS_LOWER_BOUND)
        PUSH(arena, notes, "these figures are lower bounds: the device link can only raise them");
    else if (kernel->basis == BASIS_LOG)
        PUSH(arena, notes, "these figures come from a log, which cannot show launch bounds");
    if (kernel->caveat)
        PUSH(arena, notes, string_printable(arena, kernel->caveat));
}

static const char *word_fix(Arena *arena, const Details *details, Fix fix) {
    const Attempt attempt = attempt_of(details);
    const char *key = fix.kind == FIX_OPT_IN         ? "opt_in"
                      : fix.kind == FIX_NON_PORTABLE ? "non_portable_cluster"
                                                     : NULL;
    const char *words = (details->kind == FOUND_LOW_OCCUPANCY ? wording_of_step
                         : is_in_library(details)             ? wording_of_callers_fix
                                                              : wording_of_fix)(arena, &attempt, fix);
    return key && *words && origins[details->launch->launch.origin].has_keys
               ? SAY("%s, and add '%s: true' here", words, key)
               : words;
}

// A launch in a header gives one finding for each source that includes it.
static bool is_outside_source(const Details *details) {
    const KernelResult *kernel = details->kernel;
    if (!kernel || !kernel->source || !(details->launch || kernel->launches.count))
        return false;
    const Launch *launch = &(details->launch ? details->launch : kernel->launches.items)->launch;
    return !origins[launch->origin].is_stated && !string_equals(launch_lead(launch).file, kernel->source);
}

// `launch` is the one at the finding's line, or NULL.
static Wording word(Arena *arena, const Details *details, const Launch *launch) {
    const Phrases *own = &phrases[details->kind];
    const char *headline = expand(arena, own->headline, details);
    Wording wording = {.reason = own->reason ? expand(arena, own->reason, details) : NULL};
    PUSH(arena, &wording.lines, own->reason ? SAY("%s: %s", headline, wording.reason) : headline);
    const char *detail = own->detail ? expand(arena, own->detail, details) : "";
    if (*detail)
        PUSH(arena, &wording.lines, detail);
    if (own->note)
        PUSH(arena, &wording.notes, own->note);
    if (launch)
        word_trail(arena, details, launch, &wording.notes);
    if (details->kind == FOUND_PROBLEM)
        word_problem(arena, details, &wording);
    else if (details->rule == RULE_UNLISTED && details->launch && details->launch->why.count)
        PUSH(arena, &wording.lines, wording_of_why(arena, details->launch));
    if (is_outside_source(details))
        PUSH(arena, &wording.notes, SAY("the kernel was compiled from %s", QUOTE(details->kernel->source)));
    if (own->rests_on_figures)
        word_basis(arena, details->kernel, &wording.notes);
    for (size_t i = 0; i < details->fixes.count; i++)
        add_fix(arena, &wording, word_fix(arena, details, details->fixes.items[i]));
    if (details->at_witness)
        add_fix(arena, &wording, wording_of_cap(arena, &details->launch->witness));
    for (size_t i = 0; i < COUNT_OF(own->fixes) && own->fixes[i]; i++)
        add_fix(arena, &wording, expand(arena, own->fixes[i], details));
    if (details->kind == FOUND_NOT_PORTABLE)
        word_portability(arena, details, &wording);
    else if (details->fits_on.count)
        add_fix(arena, &wording,
                SAY("if the program does not make this launch there, add 'only: [%s]'",
                    strings_join(arena, details->fits_on, ", ")));
    wording.message =
        SAY("%s%s%s", strings_join(arena, wording.lines, "\n"), wording.notes.count ? "\nnote: " : "",
            strings_join(arena, wording.notes, "\nnote: "));
    return wording;
}

static void word_all(ShortNames *names, Findings findings) {
    for (size_t i = 0; i < findings.count; i++) {
        Finding *finding = &findings.items[i];
        if (finding->wording.message)
            continue;
        Details *details = finding->details;
        const Launch *launch = launch_at(details, finding->place);
        details->short_name = details->kernel ? short_name(names, details->kernel->name, QUOTED_WIDTH) : NULL;
        finding->wording = word(names->arena, details, launch);
        if (launch && !places_share_line(launch_lead(launch), finding->place)) {
            finding->library_line = finding->place;
            finding->place = launch_lead(launch);
        }
    }
}

void wording_apply(Arena *arena, Results *results) {
    ShortNames names = {arena, .results = results};
    word_all(&names, results->findings);
    word_all(&names, results->waived);
    for (size_t i = 0; i < results->changes.count; i++)
        results->changes.items[i].detail = shifts_text(arena, results->changes.items[i].shifts, false);
}
