#include "report/html_kernels.h"

#include "launch/formulas.h"
#include "report/annotation.h"
#include "report/html.h"
#include "report/loss_wording.h"
#include "report/outcome_wording.h"
#include "report/text.h"
#include "report/trail_wording.h"
#include "results/edge_formula.h"
#include "results/json_loss.h"
#include "results/waivers.h"

#include <string.h>

enum { NAME_WIDTH = 60 };

// A list of JSON values, in which each stands once. Instantiations and targets repeat most of theirs.
typedef struct {
    Text items;
    Map positions; // by item
    size_t count;
} SharedList;

typedef struct {
    Arena *arena;
    Arena *scratch; // lasts for one kernel
    ShortNames *names;
    Excerpts excerpts;
    WaivedKernels waived;
    Map columns;  // a target -> its position
    Map findings; // a kernel on a target -> Strings, a line for each
    SharedList sites;
    SharedList verdicts;
} PageData;

static int add_inert(const char *bytes, size_t length, void *text) {
    for (const char *less; (less = memchr(bytes, '<', length));
         length -= (size_t)(less + 1 - bytes), bytes = less + 1) {
        text_add_bytes(text, bytes, (size_t)(less - bytes));
        text_add(text, "\\u003c");
    }
    text_add_bytes(text, bytes, length);
    return 0;
}

// Frees the value.
static const char *inert_json(Arena *arena, json_t *value) {
    Text text = {.arena = arena};
    json_dump_callback(value, add_inert, &text, JSON_COMPACT);
    json_decref(value);
    return text_string(&text);
}

static json_int_t position_in(const PageData *data, SharedList *list, json_t *value) {
    const char *item = inert_json(data->scratch, value);
    size_t *position = map_get(&list->positions, item);
    if (!position) {
        position = MAP_OBTAIN(&list->positions, string_copy(data->arena, item), size_t);
        *position = list->count++;
        text_add_item(&list->items, ",\n", item);
    }
    return (json_int_t)*position;
}

static const char *axis_text(Arena *arena, const Launch *launch, Figure figure) {
    LaunchConfig config = launch->config;
    const int64_t number = *config_figure(&config, figure);
    const char *formula = launch->formulas ? figure_text(arena, launch->formulas, figure) : NULL;
    return formula             ? formula
           : number != UNKNOWN ? text_of_figure(arena, number)
           : launch->formulas  ? "(too long to show)"
                               : "(not known)";
}

// What is left at its default is not shown.
static json_t *figures_value(Arena *arena, const Launch *launch) {
    Strings figures = {0};
    for (Figure figure = FIGURE_GRID; !launch->loss && figure < FIGURE_OPT_IN; figure++) {
        const char *text = axis_text(arena, launch, figure);
        const bool is_default = word_in(text, figure == FIGURE_SMEM      ? "0"
                                              : figure >= FIGURE_CLUSTER ? "0 1"
                                                                         : "1");
        if (!is_default || figure == FIGURE_GRID || figure == FIGURE_BLOCK)
            PUSH(arena, &figures, string_printf(arena, "%s = %s", figure_names[figure], text));
    }
    return template_texts(arena, figures);
}

static json_t *site_value(PageData *data, const Launch *launch) {
    Arena *arena = data->scratch;
    const Place lead = launch_lead(launch);
    const Strings callers = wording_of_callers(arena, launch);
    Strings notes = wording_of_caps(arena, launch, UINT32_MAX);
    PUSH_ALL(arena, &notes, callers);

    return json_pack(
        "{so so so so so}", "place",
        template_text(arena, lead.file ? wording_of_place(arena, lead) : origins[launch->origin].name),
        "label", template_text(arena, launch->label), "excerpt", html_excerpt(&data->excerpts, lead),
        "figures", figures_value(arena, launch), "notes", template_texts(arena, notes));
}

static void add_bound(Arena *arena, json_t *bounds, const Launch *launch, Edge edge) {
    json_array_append_new(bounds,
                          json_pack("{so sI ss so}", "of", template_text(arena, edge.of),
                                    edge.is_floor ? "least" : "most", (json_int_t)edge.value, "rule",
                                    rules[edge.rule].name, "callers",
                                    template_text(arena, edge_callers_names(arena, launch, edge.of))));
}

static json_t *bounds_value(Arena *arena, const LaunchResult *result) {
    json_t *bounds = json_array();
    for (const Ceiling *own = result->ceilings.items;
         own && own < result->ceilings.items + result->ceilings.count; own++)
        add_bound(arena, bounds, &result->launch, (Edge){own->of, own->most, own->rule, .is_floor = false});
    for (const Floor *own = result->floors.items; own && own < result->floors.items + result->floors.count;
         own++)
        add_bound(arena, bounds, &result->launch, (Edge){own->of, own->least, own->rule, .is_floor = true});
    return bounds;
}

static json_t *verdict_value(Arena *arena, const LaunchResult *result) {
    const Witness *witness = &result->witness;
    Strings why = {0};
    Strings assumes = {0};
    json_t *values = json_array();
    for (size_t i = 0; i < result->why.count; i++)
        PUSH(arena, &why,
             wording_of_loss(arena, result->why.items[i].loss, result->why.items[i].groups,
                             result->launch.place));
    for (Premise premise = 0; premise < ASSUMES_COUNT; premise++)
        if (result->assumes >> premise & 1)
            PUSH(arena, &assumes, premise_names[premise]);
    for (size_t i = 0; i < witness->values.count; i++)
        json_array_append_new(values, json_pack("{so sI}", "name",
                                                template_text(arena, witness->values.items[i].name), "value",
                                                (json_int_t)witness->values.items[i].value));
    return json_pack("{ss so so so so sb sb}", "outcome", outcome_names[result->outcome], "bounds",
                     bounds_value(arena, result), "why", template_texts(arena, why), "assumes",
                     template_texts(arena, assumes), "witness", values, "fitsBelow", witness->fits_below,
                     "failsAbove", witness->holds_onward);
}

static json_t *cell_value(PageData *data, const KernelResult *kernel) {
    Arena *arena = data->scratch;
    const Strings *findings =
        map_get(&data->findings, results_kernel_key(arena, kernel->input, kernel->symbol, kernel->target));
    json_t *launches = json_array();
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *result = &kernel->launches.items[i];
        json_array_append_new(
            launches, json_pack("[II]", position_in(data, &data->sites, site_value(data, &result->launch)),
                                position_in(data, &data->verdicts, verdict_value(arena, result))));
    }
    return json_pack("{sI ss s[oooo] so so*}", "gpu",
                     (json_int_t) * (const size_t *)map_get(&data->columns, kernel->target), "outcome",
                     kernel_is_waived(&data->waived, kernel) ? "waived"
                                                             : outcome_names[kernel_outcome(kernel)],
                     "needs", figure_value(kernel->needs.registers), figure_value(kernel->needs.static_smem),
                     figure_value(kernel->needs.stack), figure_value(kernel->max_threads), "launches",
                     launches, "findings", findings ? template_texts(arena, *findings) : NULL);
}

// The rows are of one kernel. Where two machines each built it for a target, the worse comes first.
static const char *kernel_json(PageData *data, KernelRows rows) {
    const KernelResult *kernel = rows.items[0];
    const char *name = string_printable(data->scratch, kernel->name);
    const char *shortened = short_name(data->names, kernel->name, NAME_WIDTH);
    json_t *cells = json_array();
    for (size_t i = 0; i < rows.count; i++)
        if (!i || !string_equals(rows.items[i]->target, rows.items[i - 1]->target))
            json_array_append_new(cells, cell_value(data, rows.items[i]));
    return inert_json(data->scratch,
                      json_pack("{ss ss* so so}", "name", name, "short",
                                string_equals(name, shortened) ? NULL : shortened, "file",
                                template_text(data->scratch, kernel->source ? kernel->source : kernel->input),
                                "cells", cells));
}

static void index_findings(PageData *data, const Results *results) {
    Arena *arena = data->arena;
    for (size_t i = 0; i < results->findings.count + results->waived.count; i++) {
        const Finding *finding = annotation_finding_at(results, i);
        const Strings lines = finding->wording.lines;
        Strings *own =
            MAP_OBTAIN(&data->findings,
                       results_kernel_key(arena, finding->input, finding->symbol, finding->target), Strings);
        PUSH(arena, own,
             string_printf(arena, "%s: %s [%s]%s%s", wording_of_place(arena, finding->place),
                           lines.items[lines.count > 1], rules[finding->rule].name,
                           finding->waiver_reason ? ", waived: " : "",
                           finding->waiver_reason ? finding->waiver_reason : ""));
    }
}

const char *html_kernels(ShortNames *names, TargetSummaries targets) {
    Arena *arena = names->arena;
    const Results *results = names->results;
    const Map empty = {.arena = arena};
    const SharedList none = {{.arena = arena}, .positions = empty};
    PageData data = {
        arena, NULL, names, excerpts_of(arena, results), waived_kernels_of(arena, results), empty,
        empty, none, none};
    const KernelRows rows = summary_rows(arena, results);
    Strings gpus = {0};
    Text kernels = {.arena = arena};
    for (size_t i = 0; i < targets.count; i++) {
        *MAP_OBTAIN(&data.columns, targets.items[i].target, size_t) = i;
        PUSH(arena, &gpus, targets.items[i].target);
    }
    index_findings(&data, results);
    for (size_t first = 0, end = 1; first < rows.count; first = end++) {
        while (end < rows.count && summary_rows_share_kernel(rows.items[first], rows.items[end]))
            end++;
        data.scratch = arena_new();
        text_add_item(&kernels, ",\n",
                      kernel_json(&data, (KernelRows){rows.items + first, .count = end - first}));
        arena_free(data.scratch);
    }
    return string_printf(arena, "{\"gpus\":%s,\n\"sites\":[%s],\n\"verdicts\":[%s],\n\"kernels\":[%s]}",
                         inert_json(arena, template_texts(arena, gpus)), text_string(&data.sites.items),
                         text_string(&data.verdicts.items), text_string(&kernels));
}
