#include "results/json_read.h"

#include <jansson.h>
#include <stdatomic.h>

#include "report/json_outline.h"
#include "report/json_scratch.h"
#include "results/json_fields.h"
#include "util/parallel.h"

enum { ITEMS_PER_CHUNK = 256 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    Arena *arena;
    const char *path;
    Error *error;
} Reader;

static Bytes without_lead(Bytes text) {
    Cursor cursor = cursor_at(text, bytes_start_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    while (is_space((char)bytes_number(cursor.rest, 0, 1)))
        cursor_take(&cursor, 1);
    return cursor.rest;
}

bool json_may_be_results(Bytes text) {
    return bytes_start_with(without_lead(text), "{");
}

static bool holds(Bytes text, const char *word) {
    return memmem(text.data, text.size, word, strlen(word)) != NULL;
}

bool json_claims_results(Bytes text) {
    static const char opening[] = "{\"version\": 1,\n \"kernels\"";
    const bool is_cut_opening =
        text.size &&
        memcmp(text.data, opening, text.size < strlen(opening) ? text.size : strlen(opening)) == 0;
    return is_cut_opening || (json_may_be_results(text) && holds(text, "\"kernels\"") &&
                              (holds(text, "\"findings\"") || holds(text, "\"symbol\"")));
}

static bool read_figure(const json_t *value, int64_t *figure) {
    *figure = value ? json_integer_value(value) : UNKNOWN;
    return !value || (json_is_integer(value) && *figure >= 0);
}

static bool read_dims(const json_t *value, Dim3 *dims) {
    *dims = value ? DIM3_NONE : DIM3_UNKNOWN;
    if (!value || json_is_integer(value))
        return json_integer_value(value) == 0;
    bool ok = json_array_size(value) == AXES;
    for (size_t i = 0; ok && i < AXES; i++)
        ok = read_figure(json_array_get(value, i), &dims->axis[i]);
    return ok;
}

static bool read_choice(const json_t *value, const JsonField *field, uint32_t *choice) {
    for (*choice = 0; *choice < field->choice_count; ++*choice)
        if (string_equals(json_string_value(value), field->choices[*choice]))
            return true;
    return false;
}

static bool read_texts(Arena *arena, const json_t *value, Strings *texts) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *text = json_string_value(json_array_get(value, i));
        if (!text)
            return false;
        PUSH(arena, texts, string_copy(arena, text));
    }
    return !value || json_is_array(value);
}

// `value` is NULL for null too.
static bool read_field(Reader *reader, const json_t *value, const JsonField *field, void *member) {
    int64_t line;
    switch (field->kind) {
    case AS_TEXT:
        *(const char **)member =
            json_is_string(value) ? string_copy(reader->arena, json_string_value(value)) : NULL;
        return json_is_string(value) || (!value && field->presence != FIELD_REQUIRED);
    case AS_FIGURE:
        return read_figure(value, member);
    case AS_DIMS:
    case AS_DIMS_OR_NONE:
        return read_dims(value, member);
    case AS_FLAG:
        *(bool *)member = json_is_true(value);
        return !value || json_is_boolean(value);
    case AS_LINE:
        if (!read_figure(value, &line))
            return false;
        *(uint32_t *)member = (uint32_t)figure_or_zero(line);
        return true;
    case AS_CHOICE:
        return read_choice(value, field, member);
    case AS_RULE:
        return json_is_string(value) && rule_find(json_string_value(value), member, reader->error);
    case AS_TEXTS:
        return read_texts(reader->arena, value, member);
    default:
        *(double *)member = json_number_value(value);
        return !value ||
               (json_is_number(value) && json_number_value(value) >= 0 && json_number_value(value) <= 1);
    }
}

static bool read_record(Reader *reader, const json_t *object, const JsonField *fields, void *record) {
    for (const JsonField *field = fields; field->key; field++) {
        const json_t *value = json_object_get(object, field->key);
        if (!value && field->presence == FIELD_REQUIRED)
            return FAIL_IN(reader->error, reader->path, "broken results: an item has no '%s'", field->key);
        if (!read_field(reader, json_is_null(value) ? NULL : value, field, (char *)record + field->offset))
            return FAIL_IN(reader->error, reader->path, "broken results: an item's '%s' is not valid",
                           field->key);
    }
    return true;
}

static json_t *parse(const Reader *reader, Bytes text, Bytes document) {
    json_error_t syntax;
    json_t *value = json_loadb(text.size ? (const char *)text.data : "", text.size, 0, &syntax);
    if (value)
        return value;
    Place place = {.file = reader->path, .line = (uint32_t)figure_max(syntax.line, 1)};
    for (size_t i = 0; i < document.size && document.data + i < text.data; i++)
        place.line += document.data[i] == '\n';
    error_set(reader->error, place, "cut or broken results: %s", syntax.text);
    return NULL;
}

static bool read_launches(Reader *reader, const json_t *object, KernelResult *kernel) {
    const json_t *array = json_object_get(object, "launches");
    kernel->launches.count = json_array_size(array);
    kernel->launches.items = NEW(reader->arena, LaunchResult, kernel->launches.count);
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (!read_record(reader, json_array_get(array, i), launch_result_fields, &kernel->launches.items[i]))
            return false;
    return !array || json_is_array(array) ||
           FAIL_IN(reader->error, reader->path, "broken results: an item's 'launches' is not valid");
}

typedef struct {
    Reader *reader;
    Bytes document;
    JsonOutline outline;
    Arena *arenas[MAX_WORKERS];
    // Of the table being read.
    const json_t *array;
    const JsonField *fields;
    char *records;
    size_t size;
    atomic_bool failed;
} Tables;

static bool read_item(Reader *reader, const Tables *tables, size_t index) {
    const json_t *position = json_object_get(json_array_get(tables->array, index), "item");
    void *record = tables->records + index * tables->size;
    if (!position || (uint64_t)json_integer_value(position) >= tables->outline.items.count)
        return FAIL_IN(reader->error, reader->path, "broken results: an item is not an object");
    json_t *object =
        parse(reader, tables->outline.items.items[json_integer_value(position)], tables->document);
    return object && read_record(reader, object, tables->fields, record) &&
           (tables->fields != kernel_fields || read_launches(reader, object, record));
}

static void read_chunk(void *context, size_t chunk, size_t worker) {
    Tables *tables = context;
    Error error;
    Reader reader = {tables->arenas[worker], tables->reader->path, &error};
    const size_t count = json_array_size(tables->array);
    for (size_t i = chunk * ITEMS_PER_CHUNK;
         i < (chunk + 1) * ITEMS_PER_CHUNK && i < count && !tables->failed; i++) {
        json_scratch_begin();
        if (!read_item(&reader, tables, i) && !atomic_exchange(&tables->failed, true))
            *tables->reader->error = error;
        json_scratch_end();
    }
}

// The array's records, or NULL on failure.
static void *read_table(Tables *tables, const json_t *root, const char *key, const JsonField *fields,
                        size_t size, size_t *count) {
    Reader *reader = tables->reader;
    tables->array = json_object_get(root, key);
    if ((tables->array || fields == kernel_fields) && !json_is_array(tables->array)) {
        error_set(reader->error, (Place){.file = reader->path},
                  "these are not nvcc-guard's results: there is no list of '%s'", key);
        return NULL;
    }
    *count = json_array_size(tables->array);
    tables->fields = fields;
    tables->size = size;
    tables->records = arena_alloc(reader->arena, *count, size);
    parallel_for((*count + ITEMS_PER_CHUNK - 1) / ITEMS_PER_CHUNK, read_chunk, tables);
    return tables->failed ? NULL : tables->records;
}

#define READ_TABLE(key, fields, list)                                                                        \
    ((list)->items = read_table(tables, root, key, fields, sizeof *(list)->items, &(list)->count))

static bool read_root(Tables *tables, const json_t *root, Results *results) {
    Reader *reader = tables->reader;
    const json_t *version = json_object_get(root, "version");
    if (!json_is_integer(version))
        return FAIL_IN(reader->error, reader->path,
                       "these are not nvcc-guard's results: there is no 'version'");
    if (json_integer_value(version) != RESULTS_VERSION)
        return FAIL_IN(reader->error, reader->path,
                       "these results are of version %lld, and this nvcc-guard reads version %d",
                       json_integer_value(version), RESULTS_VERSION);
    return READ_TABLE("kernels", kernel_fields, &results->kernels) &&
           READ_TABLE("findings", finding_fields, &results->findings) &&
           READ_TABLE("changes", change_fields, &results->changes) &&
           READ_TABLE("inferred", source_launch_fields, &results->inferred) &&
           read_record(reader, root, sidecar_fields, results);
}

bool json_read_results(Arena *arena, Bytes text, const char *path, Results *results, Error *error) {
    Arena *scratch = arena_new();
    Reader reader = {arena, path, error};
    Tables tables = {.reader = &reader, .document = without_lead(text), .arenas = {arena}};
    tables.outline = json_outline(scratch, tables.document);
    for (size_t i = 1; i < MAX_WORKERS; i++)
        tables.arenas[i] = arena_child(arena);
    *results = (Results){0};
    json_t *root = parse(
        &reader, (Bytes){(const uint8_t *)tables.outline.rest.bytes, tables.outline.rest.length}, (Bytes){0});
    const bool ok = root && read_root(&tables, root, results);
    json_decref(root);
    arena_free(scratch);
    return ok;
}
