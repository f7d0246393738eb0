#include "report/edge_wording.h"

#include "report/trail_wording.h"
#include "util/path.h"
#include "util/text.h"

#include <inttypes.h>

enum { FORMULA_WIDTH = 70 };

const char *wording_of_ceiling(Arena *arena, Ceiling ceiling) {
    return string_printf(arena, "%s <= %s", string_shorten(arena, ceiling.of, FORMULA_WIDTH),
                         number_grouped(arena, ceiling.most));
}

const char *wording_of_floor(Arena *arena, Floor floor) {
    return string_printf(arena, "%s >= %s", string_shorten(arena, floor.of, FORMULA_WIDTH),
                         floor.least < 0 ? string_printf(arena, "%" PRId64, floor.least)
                                         : number_grouped(arena, floor.least));
}

const char *wording_of_edge(Arena *arena, const Edge *edge) {
    return edge->is_floor ? wording_of_floor(arena, (Floor){edge->of, .least = edge->value})
                          : wording_of_ceiling(arena, (Ceiling){edge->of, .most = edge->value});
}

const char *wording_of_edge_kernels(ShortNames *names, const Edge *row, size_t width) {
    Arena *arena = names->arena;
    return string_printf(arena, "'%s'%s", short_name(names, row->kernel, width),
                         row->kernels > 1
                             ? string_printf(arena, " and %s more", number_grouped(arena, row->kernels - 1))
                             : "");
}

const char *wording_of_edge_place(Arena *arena, const Edge *row) {
    if (!row->call.file)
        return row->place.file ? wording_of_place(arena, row->place) : NULL;
    return string_printf(
        arena, "%s, through %s", wording_of_place(arena, row->call),
        wording_of_place(arena, (Place){path_name(row->place.file), .line = row->place.line}));
}

const char *wording_of_edge_formula(Arena *arena, const Edge *row) {
    const char *both = row->formula && row->inputs
                           ? string_printf(arena, "%s, where %s", row->formula, row->inputs)
                       : row->formula ? row->formula
                                      : row->inputs;
    return both ? string_quotable(arena, both) : NULL;
}

// A grid's limits are the ones that real inputs pass, and a block's the ones that they seldom do.
static const RuleId section_order[] = {RULE_GRID_SIZE, RULE_SHARED_MEMORY, RULE_COOPERATIVE, RULE_CLUSTER,
                                       RULE_REGISTERS};

static size_t position_of(RuleId rule) {
    for (size_t i = 0; i < COUNT_OF(section_order); i++)
        if (section_order[i] == rule)
            return i;
    return COUNT_OF(section_order) + rule;
}

static int compare_sections(const void *left, const void *right) {
    const Edge *a = ((const EdgeSection *)left)->rows.items;
    const Edge *b = ((const EdgeSection *)right)->rows.items;
    int order = !a->change - !b->change;
    THEN(order, a->is_floor - b->is_floor);
    return THEN(order, figure_compare((int64_t)position_of(a->rule), (int64_t)position_of(b->rule)));
}

static void add_sections(Arena *arena, Edges rows, const char *kind, EdgeSections *sections) {
    Edges by_rule[RULE_COUNT] = {0};
    for (size_t i = 0; i < rows.count; i++)
        PUSH(arena, &by_rule[rows.items[i].rule], rows.items[i]);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (by_rule[rule].count)
            PUSH(arena, sections,
                 (EdgeSection){string_printf(arena, "%s %s", rules[rule].name, kind), by_rule[rule]});
}

EdgeSections edge_sections(Arena *arena, const Summary *summary) {
    EdgeSections sections = {0};
    add_sections(arena, summary->ceilings, "ceilings", &sections);
    add_sections(arena, summary->floors, "floors", &sections);
    SORT(&sections, compare_sections);
    return sections;
}
