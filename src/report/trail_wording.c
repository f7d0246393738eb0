#include "report/trail_wording.h"

#include "report/loss_wording.h"
#include "util/text.h"

#include <inttypes.h>

enum { CALLS_SHOWN = 5, OTHER_ROUTES_SHOWN = 3 };

const char *wording_of_place(Arena *arena, Place place) {
    const char *file = string_quotable(arena, place.file ? place.file : "an unknown place");
    return place.line ? string_printf(arena, "%s:%" PRIu32, file, place.line) : file;
}

// The user's calls on the route, from the innermost, but for the one that the message leads with.
static Strings calls_outside(Arena *arena, Route route, Place lead) {
    Strings calls = {0};
    for (size_t i = route.count; i--;)
        if (!route.items[i].in_library && !places_share_line(route.items[i].place, lead))
            PUSH(arena, &calls, wording_of_place(arena, route.items[i].place));
    return calls;
}

// Each route after the first is told by its innermost call that no earlier one has.
static Strings other_calls(Arena *arena, const Trail *trail, Place lead, size_t first) {
    Strings named = calls_outside(arena, trail->routes.items[first], lead);
    Strings others = {0};
    for (size_t i = first + 1; i < trail->routes.count; i++) {
        const Strings calls = calls_outside(arena, trail->routes.items[i], lead);
        size_t position = 0;
        while (position < calls.count && strings_contain(&named, calls.items[position]))
            position++;
        if (position < calls.count)
            PUSH(arena, &others, calls.items[position]);
        PUSH_ALL(arena, &named, calls);
    }
    return others;
}

Strings wording_of_callers(Arena *arena, const Launch *launch) {
    const Trail *trail = trail_or_empty(launch->trail);
    const Place lead = launch_lead(launch);
    Strings notes = {0};
    size_t first = 0;
    while (first + 1 < trail->routes.count && !route_users_call(trail->routes.items[first]).file)
        first++;
    if (!places_share_line(lead, launch->place))
        PUSH(arena, &notes,
             string_printf(arena, "the library makes the launch at %s",
                           wording_of_place(arena, launch->place)));
    const Strings calls = calls_outside(arena, trail->routes.items[first], lead);
    for (size_t i = 0; i < calls.count; i++)
        if (i + 1 < CALLS_SHOWN || i + 1 == calls.count)
            PUSH(arena, &notes,
                 string_printf(arena, "called%s from %s", i < CALLS_SHOWN ? "" : ", through others,",
                               calls.items[i]));
    Strings others = other_calls(arena, trail, lead, first);
    const bool has_more = trail->has_more_routes || others.count > OTHER_ROUTES_SHOWN;
    others.count = others.count > OTHER_ROUTES_SHOWN ? OTHER_ROUTES_SHOWN : others.count;
    if (others.count)
        PUSH(arena, &notes,
             string_printf(arena, "also called from %s%s", strings_join(arena, others, ", "),
                           has_more ? " and elsewhere" : ""));
    return notes;
}

Strings wording_of_caps(Arena *arena, const Launch *launch, uint32_t groups) {
    const Trail *trail = trail_or_empty(launch->trail);
    Strings notes = {0};
    for (size_t i = 0; i < trail->caps.count; i++) {
        const Cap cap = trail->caps.items[i];
        if (groups >> cap.group & 1)
            PUSH(arena, &notes,
                 string_printf(arena, "the program caps %s at %s", wording_of_figures(arena, 1U << cap.group),
                               wording_of_place(arena, cap.place)));
    }
    return notes;
}
