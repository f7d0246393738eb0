#include "results/edges.h"

#include "kernel/name.h"
#include "results/edge_formula.h"
#include "util/text.h"

#include <inttypes.h>

const char *const edge_change_names[EDGE_CHANGE_COUNT] = {NULL, "new", "tighter"};

Edges launch_edges(Arena *arena, const LaunchResult *launch) {
    Edges edges = {0};
    for (size_t i = 0; i < launch->ceilings.count; i++) {
        const Ceiling own = launch->ceilings.items[i];
        PUSH(arena, &edges, (Edge){own.of, own.most, own.rule, false, .change = own.change});
    }
    for (size_t i = 0; i < launch->floors.count; i++) {
        const Floor own = launch->floors.items[i];
        if (!own.is_trivial)
            PUSH(arena, &edges, (Edge){own.of, own.least, own.rule, true, .change = own.change});
    }
    return edges;
}

// Negative if the first leaves less room.
static int compare_tightness(const Edge *a, const Edge *b) {
    return a->is_floor ? figure_compare(b->value, a->value) : figure_compare(a->value, b->value);
}

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left;
    const Edge *b = right;
    int order = a->is_floor - b->is_floor;
    THEN(order, compare_tightness(a, b));
    THEN(order, string_compare(a->of, b->of));
    THEN(order, string_compare(a->kernel, b->kernel));
    THEN(order, string_compare(a->place.file, b->place.file));
    THEN(order, figure_compare(a->place.line, b->place.line));
    THEN(order, string_compare(a->call.file, b->call.file));
    return THEN(order, figure_compare(a->call.line, b->call.line));
}

static int compare_rows(const void *left, const void *right) {
    int order = !((const Edge *)left)->change - !((const Edge *)right)->change;
    return THEN(order, compare_edges(left, right));
}

// For each template and input. It sorts `all`.
static Edges tightest_of(Arena *arena, Edges all) {
    Edges tightest = {0};
    Map seen = {.arena = arena};
    SORT(&all, compare_edges);
    for (const Edge *edge = all.items; edge && edge < all.items + all.count; edge++) {
        const char *family = edge->kernel ? name_of_template(arena, edge->kernel) : "";
        if (all.count == 1 ||
            map_add(&seen, string_printf(arena, "%d%s\n%s", edge->is_floor, family, edge->of)))
            PUSH(arena, &tightest, *edge);
    }
    return tightest;
}

Edges kernel_edges(Arena *arena, const KernelResult *kernel) {
    Edges all = {0};
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const Edges own = launch_edges(arena, &kernel->launches.items[i]);
        PUSH_ALL(arena, &all, own);
    }
    return tightest_of(arena, all);
}

Edges edges_by_template(Arena *arena, Edges rows) {
    Edges all = {0};
    PUSH_ALL(arena, &all, rows);
    return tightest_of(arena, all);
}

// A row as it is being gathered.
typedef struct {
    Edge edge;
    const Launch *launch; // that is this tight
    const char *last_symbol;
} Row;

typedef struct {
    Arena *arena;
    Map by_key;
    LIST(Row *) all;
} Rows;

// A kernel's targets lie together, so a new symbol is a new kernel.
static void add_to_row(Rows *rows, const KernelResult *kernel, const Launch *launch, Edge found) {
    const Place lead = launch_lead(launch);
    const char *key = string_printf(rows->by_key.arena, "%" PRIu32 " %" PRIu32 "\n%s\n%s\n%s",
                                    launch->place.line, lead.line, lead.file ? lead.file : "",
                                    launch->place.file ? launch->place.file : "", found.of);
    Row *row = MAP_OBTAIN(&rows->by_key, key, Row);
    if (!row->launch)
        PUSH(rows->by_key.arena, &rows->all, row);
    const EdgeChange change = found.change > row->edge.change ? found.change : row->edge.change;
    const int64_t kernels = row->edge.kernels + !string_equals(row->last_symbol, kernel->symbol);
    // A grid that is divided by the block is empty just where the block is too large, which says more.
    int order = row->launch ? compare_tightness(&found, &row->edge) : -1;
    if (THEN(order, (found.rule == RULE_GRID_SIZE) - (row->edge.rule == RULE_GRID_SIZE)) < 0) {
        found.kernel = kernel->name;
        found.place = launch->place;
        found.call = places_share_line(lead, launch->place) ? (Place){0} : lead;
        *row = (Row){found, .launch = launch};
    }
    row->edge.change = change;
    row->edge.kernels = kernels;
    row->last_symbol = kernel->symbol;
    if (found.value == row->edge.value && !strings_contain(&row->edge.targets, kernel->target))
        PUSH(rows->arena, &row->edge.targets, kernel->target);
}

Edges edges_by_site(Arena *arena, KernelRows kernels, bool of_floors) {
    Arena *scratch = arena_new();
    Rows rows = {arena, .by_key.arena = scratch};
    for (size_t i = 0; i < kernels.count; i++) {
        for (size_t j = 0; j < kernels.items[i]->launches.count; j++) {
            const LaunchResult *launch = &kernels.items[i]->launches.items[j];
            const Edges own = launch->outcome == OUTCOME_CEILING ? launch_edges(scratch, launch) : (Edges){0};
            for (size_t k = 0; k < own.count; k++)
                if (own.items[k].is_floor == of_floors)
                    add_to_row(&rows, kernels.items[i], &launch->launch, own.items[k]);
        }
    }
    Edges edges = {0};
    for (size_t i = 0; i < rows.all.count; i++) {
        Edge edge = rows.all.items[i]->edge;
        edge.formula = edge_formula(arena, rows.all.items[i]->launch, edge.of, edge.rule);
        edge.inputs = edge_callers_names(arena, rows.all.items[i]->launch, edge.of);
        PUSH(arena, &edges, edge);
    }
    SORT(&edges, compare_rows);
    arena_free(scratch);
    return edges;
}
