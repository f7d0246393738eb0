// One item to a line, so that a large report is never whole in memory and a baseline diffs well.
#include "report/report.h"

#include <jansson.h>

#include "report/json_scratch.h"
#include "results/json_fields.h"
#include "util/parallel.h"
#include "util/text.h"

enum { ITEMS_PER_CHUNK = 256, CHUNKS_PER_BATCH = 32, OCCUPANCY_DIGITS = 9 };

typedef struct {
    const char *items;
    size_t count;
    size_t size;
    const JsonField *fields;
} Table;

#define TABLE(list, fields) ((Table){(const char *)(list).items, (list).count, sizeof *(list).items, fields})

typedef struct {
    Table table;
    size_t first;
    Text chunks[CHUNKS_PER_BATCH];
} Batch;

static json_t *text_value(Arena *arena, const char *text) {
    return text ? json_string_nocheck(string_as_utf8(arena, text)) : json_null();
}

static json_t *dims_value(Dim3 dims) {
    return dim3_is_known(dims) ? json_pack("[III]", (json_int_t)dims.axis[0], (json_int_t)dims.axis[1],
                                           (json_int_t)dims.axis[2])
                               : json_null();
}

static json_t *texts_value(Arena *arena, const Strings *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, text_value(arena, texts->items[i]));
    return array;
}

static json_t *field_value(Arena *arena, const JsonField *field, const char *record) {
    const void *member = record + field->offset;
    switch (field->kind) {
    case AS_TEXT:
        return text_value(arena, *(const char *const *)member);
    case AS_FIGURE:
        return *(const int64_t *)member == UNKNOWN ? json_null() : json_integer(*(const int64_t *)member);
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
        return json_string_nocheck(field->choices[*(const uint32_t *)member]);
    case AS_RULE:
        return json_string_nocheck(rules[*(const RuleId *)member].name);
    case AS_TEXTS:
        return texts_value(arena, member);
    default:
        return ((const LaunchResult *)record)->blocks_per_sm == UNKNOWN ? json_null()
                                                                        : json_real(*(const double *)member);
    }
}

static json_t *record_value(Arena *arena, const JsonField *fields, const void *record) {
    json_t *object = json_object();
    for (const JsonField *field = fields; field->key; field++) {
        json_t *value = field_value(arena, field, record);
        if (field->presence != FIELD_IF_SET || !(json_is_null(value) || json_is_false(value)))
            json_object_set_new_nocheck(object, field->key, value);
    }
    if (fields == kernel_fields) {
        const KernelResult *kernel = record;
        json_t *launches = json_array();
        for (size_t i = 0; i < kernel->launches.count; i++)
            json_array_append_new(launches,
                                  record_value(arena, launch_result_fields, &kernel->launches.items[i]));
        json_object_set_new_nocheck(object, "launches", launches);
    }
    return object;
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

static void render_chunk(void *context, size_t index, size_t worker) {
    Batch *batch = context;
    const Table *table = &batch->table;
    Text *text = &batch->chunks[index];
    const size_t first = batch->first + index * ITEMS_PER_CHUNK;
    (void)worker;
    for (size_t i = first; i < first + ITEMS_PER_CHUNK && i < table->count; i++) {
        json_t *value = record_value(json_scratch_begin(), table->fields, table->items + i * table->size);
        text_add(text, i ? ",\n  " : "\n  ");
        json_dump_callback(value, add_to_text, text, JSON_REAL_PRECISION(OCCUPANCY_DIGITS));
        json_scratch_end();
    }
}

static void write_table(const Report *report, const char *key, Table table) {
    Batch batch = {.table = table};
    Arena *buffers = arena_new();
    for (size_t i = 0; i < CHUNKS_PER_BATCH; i++)
        batch.chunks[i].arena = arena_child(buffers);
    fprintf(report->out, ",\n \"%s\": [", key);
    for (; batch.first < table.count; batch.first += (size_t)ITEMS_PER_CHUNK * CHUNKS_PER_BATCH) {
        const size_t left = (table.count - batch.first + ITEMS_PER_CHUNK - 1) / ITEMS_PER_CHUNK;
        const size_t chunks = left < CHUNKS_PER_BATCH ? left : CHUNKS_PER_BATCH;
        parallel_for(chunks, render_chunk, &batch);
        for (size_t i = 0; i < chunks; i++) {
            fputs(text_string(&batch.chunks[i]), report->out);
            text_truncate(&batch.chunks[i], 0);
        }
    }
    fputs(table.count ? "\n ]" : "]", report->out);
    arena_free(buffers);
}

void report_json(const Report *report) {
    const Results *results = report->results;
    json_t *paths = record_value(report->arena, sidecar_fields, results);
    fprintf(report->out, "{\"version\": %d", RESULTS_VERSION);
    write_table(report, "kernels", TABLE(results->kernels, kernel_fields));
    write_table(report, "findings", TABLE(results->findings, finding_fields));
    if (results->has_baseline)
        write_table(report, "changes", TABLE(results->changes, change_fields));
    if (results->inferred.count)
        write_table(report, "inferred", TABLE(results->inferred, source_launch_fields));
    if (json_object_size(paths)) {
        fputs(",\n ", report->out);
        json_dumpf(paths, report->out, JSON_EMBED);
    }
    fputs("}\n", report->out);
    json_decref(paths);
}
