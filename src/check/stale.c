// Each entry and input is marked when a kernel uses it, and what is left unmarked at the end is reported with
// the nearest kernel's name. A compile sees one file of many, so it reports only a likely misspelling.
#include "check/stale.h"

#include <ctype.h>

#include "util/spelling.h"
#include "util/text.h"

// Comparing every stale entry with every kernel is quadratic, so past this much work only near names are
// sought.
enum { MAX_FAR_COMPARISONS = 200000, NEAR_DISTANCE = 2, SHORT_NAME = 5 };

typedef struct {
    const char *name;
    const char *base;
    size_t length;
    uint64_t signature;
} Candidate;

typedef LIST(Candidate) Candidates;

ManifestUse *stale_use_of(Judge *judge, const Policy *policy) {
    for (size_t i = judge->uses.count; i--;)
        if (judge->uses.items[i]->policy->manifest == policy->manifest)
            return judge->uses.items[i];
    const ManifestUse use = {judge->arena, policy,
                             .entry_used = NEW(judge->arena, bool, policy->manifest->entries.count),
                             .input_used = NEW(judge->arena, bool, policy->manifest->inputs.count)};
    PUSH(judge->arena, &judge->uses, COPY(judge->arena, &use));
    return *LAST(&judge->uses);
}

void stale_note_source(ManifestUse *use, const char *path) {
    if (path && !(use->sources.count && *LAST(&use->sources) == path))
        PUSH(use->arena, &use->sources, path);
}

void stale_note_kernel(ManifestUse *use, const Kernel *kernel, const Plan *plan) {
    const Manifest *manifest = use->policy->manifest;
    for (size_t i = 0; i < plan->matches.count; i++)
        use->entry_used[plan->matches.items[i].entry - manifest->entries.items] = true;
    if (manifest->entries.count)
        PUSH(use->arena, &use->kernel_names, kernel->name);
    if (manifest->entries.count && !plan->ignored && !plan->matches.count)
        PUSH(use->arena, &use->unclaimed_names, kernel->name);
}

static Candidate candidate_of(Arena *arena, const char *name, const char *base) {
    char *lower = string_copy(arena, base);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    return (Candidate){name, lower, strlen(lower), name_signature(lower)};
}

// One for each template: its instantiations are all as near as each other.
static Candidates gather(Arena *arena, const Strings *names) {
    Candidates candidates = {0};
    Map seen = {.arena = arena};
    for (size_t i = 0; i < names->count; i++) {
        const char *base = name_parts_of(arena, names->items[i], "").base;
        if (map_add(&seen, base))
            PUSH(arena, &candidates, candidate_of(arena, names->items[i], base));
    }
    return candidates;
}

static size_t distance_to(const Candidate *wanted, bool is_prefix, const Candidate *candidate, size_t limit) {
    // An edit spoils at most three pairs of letters.
    if (limit <= NEAR_DISTANCE &&
        (size_t)__builtin_popcountll(wanted->signature & ~candidate->signature) > 3 * limit)
        return limit + 1;
    if (!is_prefix || candidate->length <= wanted->length)
        return spelling_distance(wanted->base, candidate->base, limit);
    size_t best = limit + 1;
    for (size_t length = wanted->length - 1; length <= wanted->length + 1; length++) {
        char start[256] = "";
        memcpy(start, candidate->base, length < sizeof start ? length : sizeof start - 1);
        const size_t distance = spelling_distance(wanted->base, start, limit);
        best = distance < best ? distance : best;
    }
    return best;
}

static const char *nearest_kernel(Arena *arena, const Pattern *pattern, const Candidates *candidates,
                                  bool any_distance) {
    const char *base = pattern->parts.base + strspn(pattern->parts.base, "*");
    const size_t length = strcspn(base, "*");
    const Candidate wanted = candidate_of(arena, NULL, string_slice(arena, base, length));
    size_t limit = any_distance ? SIZE_MAX / 4 : length <= 2 ? 0 : length <= SHORT_NAME ? 1 : NEAR_DISTANCE;
    const char *best = NULL;
    for (size_t i = 0; length && i < candidates->count; i++) {
        const size_t distance = distance_to(&wanted, base[length] == '*', &candidates->items[i], limit);
        if (distance > limit)
            continue;
        best = candidates->items[i].name;
        if (!distance)
            break;
        limit = distance - 1;
    }
    return best;
}

static bool could_apply(const Entry *entry, const ManifestUse *use) {
    for (size_t i = 0; entry->file && i < use->sources.count; i++)
        if (entry_admits_file(entry, use->sources.items[i]))
            return true;
    return !entry->file;
}

static void report_inputs(Judge *judge, const ManifestUse *use) {
    const Manifest *manifest = use->policy->manifest;
    if (use->finished_input && (manifest->inputs.count || use->policy->coverage == COVERAGE_COMPLETE)) {
        judge_add(judge, use->policy,
                  (Details){RULE_UNCHECKED, FOUND_NO_FORMULAS, .place.file = use->finished_input});
        return;
    }
    // An entry that matched nothing is reported itself, or is optional.
    for (size_t i = 0; i < manifest->entries.count; i++)
        for (size_t j = 0; !use->entry_used[i] && j < manifest->entries.items[i].inputs.count; j++)
            use->input_used[manifest->entries.items[i].inputs.items[j]->number] = true;
    for (size_t i = 0; i < manifest->inputs.count; i++) {
        const StatedInput *input = manifest->inputs.items[i];
        const StatedInput *in_force =
            input->is_top ? map_get(&manifest->top_inputs, input->name.text) : input;
        if (!use->input_used[in_force->number])
            judge_add(judge, use->policy,
                      (Details){RULE_STALE_ENTRY, FOUND_STALE_INPUT, .place = input->name.place,
                                .name = input->name.text});
    }
}

void stale_report(Judge *judge, const ManifestUse *use) {
    const Manifest *manifest = use->policy->manifest;
    Arena *scratch = arena_new();
    Candidates candidates = {0};
    bool gathered = false;
    size_t comparisons = 0;
    for (size_t i = 0; i < manifest->entries.count; i++) {
        const Entry *entry = &manifest->entries.items[i];
        if (use->entry_used[i] || entry->optional || (judge->in_compile && !could_apply(entry, use)))
            continue;
        if (!gathered)
            candidates = gather(scratch, judge->in_compile ? &use->unclaimed_names : &use->kernel_names);
        gathered = true;
        comparisons += candidates.count;
        const char *nearest = nearest_kernel(scratch, &entry->name, &candidates,
                                             !judge->in_compile && comparisons <= MAX_FAR_COMPARISONS);
        if (nearest || !judge->in_compile)
            judge_add(judge, use->policy,
                      (Details){RULE_STALE_ENTRY, FOUND_STALE_ENTRY, .place = entry->place, .entry = entry,
                                .name = nearest, .in_compile = judge->in_compile});
    }
    if (!judge->in_compile)
        report_inputs(judge, use);
    arena_free(scratch);
}
