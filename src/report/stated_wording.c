#include "report/stated_wording.h"

#include <inttypes.h>

#include "report/edge_wording.h"
#include "report/formula_wording.h"
#include "report/outcome_wording.h"
#include "report/trail_wording.h"
#include "util/text.h"

enum { LAUNCHES_SHOWN = 3, NAME_WIDTH = 32 };

const char *wording_of_hidden(Arena *arena, const Details *hidden) {
    const Place place = hidden->launch->launch.place;
    const char *launch = wording_of_place(arena, place);
    if (hidden->ceiling)
        return string_printf(arena, "%s fits only while %s [%s]", launch,
                             wording_of_ceiling(arena, *hidden->ceiling), rules[hidden->ceiling->rule].name);
    return string_printf(arena, "%s fails%s [%s]", launch,
                         hidden->at_witness ? wording_of_witness(arena, &hidden->launch->witness) : "",
                         rules[hidden->rule].name);
}

static const char *short_place(Arena *arena, Place place) {
    return string_printf(arena, "%s:%" PRIu32, string_shorten(arena, place.file, NAME_WIDTH), place.line);
}

static const char *line_of(ShortNames *names, const InputUse *uses, size_t count) {
    Arena *arena = names->arena;
    Text line = {.arena = arena};
    text_printf(&line, "'%s' (%s) reaches ", string_shorten(arena, uses->input, NAME_WIDTH),
                short_place(arena, uses->stated_at));
    for (size_t i = 0; i < count && i < LAUNCHES_SHOWN; i++)
        text_printf(&line, "%s'%s' at %s%s", i ? ", " : "", short_name(names, uses[i].kernel, NAME_WIDTH),
                    short_place(arena, uses[i].place),
                    uses[i].replaces_local ? " (in place of a local)" : "");
    if (count > LAUNCHES_SHOWN)
        text_printf(&line, " and %s more", number_grouped(arena, (int64_t)(count - LAUNCHES_SHOWN)));
    return text_string(&line);
}

Strings wording_of_input_uses(Arena *arena, const Results *results, size_t most) {
    const InputUses uses = input_uses_sorted(arena, results->input_uses);
    Strings lines = {0};
    ShortNames names = {arena, .results = results};
    size_t all = 0;
    for (size_t first = 0, end = 1; first < uses.count; first = end++) {
        while (end < uses.count && input_uses_share_input(&uses.items[first], &uses.items[end]))
            end++;
        if (all++ < most)
            PUSH(arena, &lines, line_of(&names, &uses.items[first], end - first));
    }
    wording_count_rest(arena, &lines, all);
    return lines;
}
