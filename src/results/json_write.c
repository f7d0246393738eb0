// One item to a line, so that a large report is never whole in memory and a baseline diffs well.
#include "results/json.h"

#include <jansson.h>

#include "results/formula_table.h"
#include "results/json_fields.h"
#include "results/json_formulas.h"
#include "results/json_loss.h"
#include "results/json_trail.h"
#include "results/summary.h"
#include "util/file.h"
#include "util/text.h"

enum { OCCUPANCY_DIGITS = 9 };

static json_t *text_value(Arena *arena, const char *text) {
    return text ? json_string_nocheck(string_as_utf8(arena, text)) : json_null();
}

static json_t *dims_value(Dim3 dims) {
    return dim3_is_known(dims) ? json_pack("[III]", (json_int_t)dims.axis[0], (json_int_t)dims.axis[1],
                                           (json_int_t)dims.axis[2])
                               : json_null();
}

static json_t *axes_value(Dim3 dims) {
    if (dim3_is_known(dims) || dim3_equals(dims, DIM3_UNKNOWN))
        return json_null();
    return json_pack("[ooo]", figure_value(dims.axis[0]), figure_value(dims.axis[1]),
                     figure_value(dims.axis[2]));
}

static json_t *texts_value(Arena *arena, const Strings *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, text_value(arena, texts->items[i]));
    return array;
}

static json_t *field_value(Arena *arena, FormulaTable *table, const JsonField *field, const char *record) {
    const void *member = record + field->offset;
    switch (field->kind) {
    case AS_TEXT:
        return text_value(arena, *(const char *const *)member);
    case AS_FIGURE:
        return figure_value(*(const int64_t *)member);
    case AS_AXES:
        return axes_value(*(const Dim3 *)member);
    case AS_FORMULAS:
        return *(const Formulas *const *)member ? formula_table_refer(table, *(const Formulas *const *)member)
                                                : json_null();
    case AS_LOSS:
        return *(const Loss *const *)member ? loss_value(arena, *(const Loss *const *)member) : json_null();
    case AS_DIMS_OR_NONE:
        return dim3_equals(*(const Dim3 *)member, DIM3_NONE) ? json_integer(0)
                                                             : dims_value(*(const Dim3 *)member);
    case AS_DIMS:
        return dims_value(*(const Dim3 *)member);
    case AS_FLAG:
        return json_boolean(*(const bool *)member);
    case AS_LINE:
        return *(const uint32_t *)member ? json_integer(*(const uint32_t *)member) : json_null();
    case AS_CHOICE:
        return json_string_nocheck(json_choice_name(field, *(const uint32_t *)member));
    case AS_SITE:
        return ((const Place *)member)->file ? place_value(arena, *(const Place *)member) : json_null();
    case AS_CHANGE:
        return text_value(arena, edge_change_names[*(const EdgeChange *)member]);
    case AS_TEXTS:
        return texts_value(arena, member);
    default:
        return ((const LaunchResult *)record)->blocks_per_sm == UNKNOWN ? json_null()
                                                                        : json_real(*(const double *)member);
    }
}

static json_t *record_value(Arena *arena, FormulaTable *table, const JsonField *fields, const void *record) {
    json_t *object = json_object();
    for (const JsonField *field = fields; field->key; field++) {
        json_t *value = field_value(arena, table, field, record);
        const bool is_unset =
            json_is_null(value) || json_is_false(value) || (json_is_array(value) && !json_array_size(value));
        if (field->presence != FIELD_IF_SET || !is_unset)
            json_object_set_new_nocheck(object, field->key, value);
        else
            json_decref(value);
    }
    if (json_fields_are_of_launch(fields))
        trail_add(arena, object, ((const Launch *)record)->trail);
    if (fields == launch_result_fields || fields == without_kernel_fields)
        outcome_add(arena, object, record);
    if (fields == kernel_fields) {
        const KernelResult *kernel = record;
        json_t *launches = json_array();
        for (size_t i = 0; i < kernel->launches.count; i++)
            json_array_append_new(
                launches, record_value(arena, table, launch_result_fields, &kernel->launches.items[i]));
        json_object_set_new_nocheck(object, "launches", launches);
        json_t *others = kernel->other_launches.count ? json_array() : NULL;
        for (size_t i = 0; i < kernel->other_launches.count; i++)
            json_array_append_new(
                others, record_value(arena, table, source_launch_fields, &kernel->other_launches.items[i]));
        if (others)
            json_object_set_new_nocheck(object, "other_launches", others);
    }
    return object;
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

static void write_table(FILE *out, FormulaTable *table, const char *key, const JsonField *fields,
                        const void *items, size_t size, size_t count) {
    Text line = {.arena = arena_new()};
    fprintf(out, ",\n \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        json_t *value = record_value(line.arena, table, fields, (const char *)items + i * size);
        text_truncate(&line, 0);
        json_dump_callback(value, add_to_text, &line, JSON_REAL_PRECISION(OCCUPANCY_DIGITS));
        json_decref(value);
        fprintf(out, "%s\n  %s", i ? "," : "", text_string(&line));
    }
    fputs(count ? "\n ]" : "]", out);
    arena_free(line.arena);
}

#define WRITE_TABLE(key, fields, list)                                                                       \
    write_table(out, table, key, fields, (list).items, sizeof *(list).items, (list).count)

static void write_summary(FILE *out, FormulaTable *table, const Summary summary) {
    WRITE_TABLE("summary", target_summary_fields, summary.targets);
    const Edges lowest = edges_by_template(table->arena, summary.ceilings);
    const Edges highest = edges_by_template(table->arena, summary.floors);
    if (lowest.count) {
        WRITE_TABLE("lowest_ceilings", low_ceiling_fields, lowest);
        WRITE_TABLE("ceilings_by_site", low_ceiling_fields, summary.ceilings);
    }
    if (highest.count) {
        WRITE_TABLE("highest_floors", high_floor_fields, highest);
        WRITE_TABLE("floors_by_site", high_floor_fields, summary.floors);
    }
    if (summary.inputs.count)
        WRITE_TABLE("inputs_to_bind", remedy_fields, summary.inputs);
    if (summary.entries.count)
        WRITE_TABLE("entries_to_add", remedy_fields, summary.entries);
}

void json_write_results(FILE *out, const Results *results) {
    Arena *scratch = arena_new();
    FormulaTable *table = &(FormulaTable){.arena = scratch};
    json_t *paths = record_value(scratch, table, sidecar_fields, results);
    fprintf(out, "{\"version\": %d", RESULTS_VERSION);
    WRITE_TABLE("kernels", kernel_fields, results->kernels);
    WRITE_TABLE("findings", finding_fields, results->findings);
    if (results->waived.count)
        WRITE_TABLE("waived", finding_fields, results->waived);
    write_summary(out, table, summary_of(scratch, results));
    const InputUses input_uses = input_uses_sorted(scratch, results->input_uses);
    if (input_uses.count)
        WRITE_TABLE("stated_inputs", input_use_fields, input_uses);
    if (results->has_baseline)
        WRITE_TABLE("changes", change_fields, results->changes);
    if (results->sources.count)
        WRITE_TABLE("sources", source_fields, results->sources);
    if (results->files.count)
        WRITE_TABLE("files", file_stamp_fields, results->files);
    if (results->waivers.count)
        WRITE_TABLE("waivers", waiver_fields, results->waivers);
    if (results->without_kernel.count)
        WRITE_TABLE("launches_without_kernel", without_kernel_fields, results->without_kernel);
    if (results->inferred.count)
        WRITE_TABLE("inferred", source_launch_fields, results->inferred);
    if (results->attributes.count)
        WRITE_TABLE("attributes", source_launch_fields, results->attributes);
    formula_table_write(table, out);
    if (json_object_size(paths)) {
        fputs(",\n ", out);
        json_dumpf(paths, out, JSON_EMBED);
    }
    fputs("}\n", out);
    json_decref(paths);
    arena_free(scratch);
}

bool json_save_results(Arena *arena, const char *path, const Results *results, Error *error) {
    Text text = {.arena = arena};
    FILE *out = text_open_stream(&text);
    json_write_results(out, results);
    fclose(out);
    return file_replace(arena, path, bytes_of_string(text_string(&text)), error);
}
