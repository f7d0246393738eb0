#include "results/waivers.h"

#include "results/finding.h"
#include "util/text.h"

#include <inttypes.h>

typedef struct {
    Arena *arena;
    Map by_line; // a rule and a line that it is waived on -> the Waiver
} WaiverIndex;

static const char *line_text(Arena *arena, const char *file, uint32_t line) {
    return string_printf(arena, "%s:%" PRIu32, file ? file : "", line);
}

static const char *key_of(Arena *arena, const char *rule, const char *file, uint32_t line) {
    return string_printf(arena, "%s %s", rule, line_text(arena, file, line));
}

static WaiverIndex index_of(Arena *arena, Waivers waivers) {
    WaiverIndex index = {arena, {.arena = arena}};
    for (Waiver *waiver = waivers.items; waiver < waivers.items + waivers.count; waiver++)
        for (size_t i = 0; !waiver->problem && i < waiver->rules.count; i++)
            for (uint32_t below = 0; below <= waiver->covers_next_line; below++)
                *map_slot(&index.by_line, key_of(arena, waiver->rules.items[i], waiver->place.file,
                                                 waiver->place.line + below)) = waiver;
    return index;
}

// Notes the waiver on the finding, if the line has one.
static bool is_waived_at(const WaiverIndex *index, Place place, Finding *finding) {
    const Waiver *waiver =
        map_get(&index->by_line, key_of(index->arena, rules[finding->rule].name, place.file, place.line));
    if (!waiver)
        return false;
    const char *comment = line_text(index->arena, waiver->place.file, waiver->place.line);
    if (!strings_contain(&finding->waived_by, comment))
        PUSH(index->arena, &finding->waived_by, comment);
    finding->waiver_reason = finding->waiver_reason ? finding->waiver_reason : waiver->reason;
    return true;
}

static bool is_waived_on(const WaiverIndex *index, Route route, Finding *finding) {
    bool is_waived = false;
    for (size_t i = 0; i < route.count; i++)
        is_waived |= is_waived_at(index, route.items[i].place, finding);
    return is_waived;
}

// A comment at a call speaks for that call alone. So the finding is split: one part has the routes that are
// waived, and the other, if there is any, has the rest.
static void split(const WaiverIndex *index, Finding finding, Findings *kept, Findings *waived) {
    Arena *arena = index->arena;
    const LaunchResult *launch = finding.details->launch;
    const Trail *trail = trail_or_empty(
        launch && places_share_line(launch->launch.place, finding.place) ? launch->launch.trail : NULL);
    Finding covered = finding;
    const bool is_all_covered = is_waived_at(index, finding.place, &covered);
    Trail parts[2] = {{.has_more_routes = trail->has_more_routes && !is_all_covered, .caps = trail->caps},
                      {.caps = trail->caps}};
    for (size_t i = 0; i < trail->routes.count; i++) {
        Trail *part = &parts[is_waived_on(index, trail->routes.items[i], &covered) || is_all_covered];
        PUSH(arena, &part->routes, trail->routes.items[i]);
    }
    if (parts[0].has_more_routes && !parts[0].routes.count)
        PUSH(arena, &parts[0].routes, (Route){0});
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Finding own = i ? covered : finding;
        if (launch && parts[0].routes.count && parts[1].routes.count) {
            LaunchResult *narrowed = COPY(arena, launch);
            narrowed->launch.trail = COPY(arena, &parts[i]);
            own.details = COPY(arena, own.details);
            own.details->launch = narrowed;
        }
        if (parts[i].routes.count)
            PUSH(arena, i ? waived : kept, own);
    }
}

void waivers_apply(Arena *arena, Results *results) {
    if (!results->waivers.count)
        return;
    const WaiverIndex index = index_of(arena, results->waivers);
    Findings kept = {0};
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding finding = results->findings.items[i];
        if (finding.details && !finding.wording.message)
            split(&index, finding, &kept, &results->waived);
        else
            PUSH(arena, &kept, finding);
    }
    results->findings = kept;
}

// It is advice, since a comment that only looks like a waiver may be older than waivers are.
void waivers_report_broken(Arena *arena, Results *results, const Enforcement *enforcement) {
    for (size_t i = 0; i < results->waivers.count; i++) {
        const Waiver *waiver = &results->waivers.items[i];
        if (waiver->problem)
            finding_add(arena, results, enforcement,
                        (Details){RULE_STALE_ENTRY, FOUND_BROKEN_WAIVER, WEIGHT_ADVICE,
                                  .place = waiver->place, .text = waiver->problem});
    }
}

static bool names_idle_rule(const Waiver *waiver, uint32_t idle_rules) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (idle_rules >> rule & 1 && strings_contain(&waiver->rules, rules[rule].name))
            return true;
    return false;
}

void waivers_report_unused(Arena *arena, Results *results, const Enforcement *enforcement,
                           uint32_t idle_rules) {
    Map done = {.arena = arena};
    for (size_t i = 0; i < results->waived.count; i++)
        for (size_t j = 0; j < results->waived.items[i].waived_by.count; j++)
            map_add(&done, results->waived.items[i].waived_by.items[j]);
    for (size_t i = 0; i < results->waivers.count; i++) {
        const Waiver *waiver = &results->waivers.items[i];
        if (!waiver->problem && !names_idle_rule(waiver, idle_rules) &&
            map_add(&done, line_text(arena, waiver->place.file, waiver->place.line)))
            finding_add(arena, results, enforcement,
                        (Details){RULE_STALE_ENTRY, FOUND_UNUSED_WAIVER, .place = waiver->place,
                                  .text = strings_join(arena, waiver->rules, ", ")});
    }
}

WaivedKernels waived_kernels_of(Arena *arena, const Results *results) {
    WaivedKernels waived = {.arena = arena};
    const Findings *const lists[] = {&results->waived, &results->findings};
    for (size_t i = 0; results->waived.count && i < COUNT_OF(lists); i++)
        for (const Finding *finding = lists[i]->items; finding && finding < lists[i]->items + lists[i]->count;
             finding++)
            if (rules[finding->rule].stops_launch)
                *map_slot(&waived, results_kernel_key(arena, finding->input, finding->symbol,
                                                      finding->target)) = (void *)finding->waiver_reason;
    return waived;
}

const char *kernel_is_waived(const WaivedKernels *waived, const KernelResult *kernel) {
    if (!waived->table || kernel_verdict(kernel) != VERDICT_FAILS)
        return NULL;
    return map_get(waived, results_kernel_key(waived->arena, kernel->input, kernel->symbol, kernel->target));
}
